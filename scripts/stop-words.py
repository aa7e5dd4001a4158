"""Prints src/core/tokenization/scikit-learn-stop-words.ts from the installed scikit-learn."""
import textwrap

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

words = textwrap.fill(" ".join(sorted(ENGLISH_STOP_WORDS)), 116, initial_indent="  ", subsequent_indent="  ")
print("// Written by scripts/stop-words.py. The list is scikit-learn's (BSD 3-Clause): see scripts/notices/scikit-learn.txt.")
print(f"const LIST = `\n{words}\n`;\n\nexport const STOP_WORDS = LIST.trim().split(/\\s+/);")
