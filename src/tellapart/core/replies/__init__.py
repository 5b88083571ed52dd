"""Finding a model's final answer in what it wrote. Every suite reads replies through this."""
