"""The model writes a falling-block game, its rules and a bot. Hidden tests grade them."""
