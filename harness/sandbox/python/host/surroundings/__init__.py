"""What a program finds around it: files, a clock, randomness and somewhere to print."""
