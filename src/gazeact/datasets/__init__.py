"""Readers that turn every data set into one clip table and one gaze table."""
