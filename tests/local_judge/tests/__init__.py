"""The tests of find_smallest_failure.py."""
