"""Players behind an HTTP API: a hosted provider, or a server at the user's `base_url`."""
