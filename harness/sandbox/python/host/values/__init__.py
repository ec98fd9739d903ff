"""Carries values between Python's containers and the plain ones of `harness/values/`."""
