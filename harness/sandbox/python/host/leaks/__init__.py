"""Records what a whole program does with scikit-learn, for the leak experiments (`observer.py`)."""
