"""The resource limits of one shell command. Sizes are in bytes."""

from tellapart.sandbox.watchdog import MEGABYTE

MEMORY = 1024 * MEGABYTE
PROCESSES = 256
FILES = 5000
FILES_WHILE_RUNNING = 4 * FILES
"""Empty files take the system's memory, which a folder's size does not count."""
PATH_BYTES = 4000
KEPT_FOLDERS = ("/home/dev", "/srv", "/tmp")
"""Their files last from one command to the next."""
FOLDERS = (*KEPT_FOLDERS, "/run", "/usr/local/bin", "/dev/shm")
"""Every writable folder."""
FOLDER_SIZE = 16 * MEGABYTE
UNKEPT_FOLDER_SIZE = 4 * FOLDER_SIZE
"""For a command whose changes are thrown away, which needs room even on a full disk."""
PAGE = 4096
OUTPUT = 16 * MEGABYTE
"""How much output is kept. A command may print any amount."""
ARCHIVE = len(FOLDERS) * FOLDER_SIZE
RECORD = 4 * MEGABYTE
