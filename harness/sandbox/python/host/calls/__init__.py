"""Finds the lab's steps, and follows or answers for the calls between them."""
