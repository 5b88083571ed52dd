"""What each command does. An action parses no argument, and prints only through its Feedback."""
