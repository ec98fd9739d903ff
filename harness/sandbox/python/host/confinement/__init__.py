"""Takes from a worker every way to reach the machine: on Linux (`linux.py`) or macOS (`seatbelt.py`)."""
