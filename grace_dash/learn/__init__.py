"""Teaching undersampling: the lab, lessons and challenges."""

from grace_dash.learn.appearance import Appearance, Recurrence, appearance, recurrence
from grace_dash.learn.challenge import LEVELS, Challenge, challenge
from grace_dash.learn.lab import Lab, Setup
from grace_dash.learn.lesson import Lesson, lesson_files, read_lesson

__all__ = [
    "LEVELS",
    "Appearance",
    "Challenge",
    "Lab",
    "Lesson",
    "Recurrence",
    "Setup",
    "appearance",
    "challenge",
    "lesson_files",
    "read_lesson",
    "recurrence",
]
