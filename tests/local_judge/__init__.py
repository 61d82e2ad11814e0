"""The modules of find_smallest_failure.py."""
