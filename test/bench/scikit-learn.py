"""usage: scikit-learn.py OUT.npz ARGUMENTS FOLDER    Does what `lexiscope matrix --out` does, and prints its cost."""
import json
import resource
import sys
import time
from pathlib import Path

import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer

out, arguments, folder = sys.argv[1:]
vectorizer = eval(f"TfidfVectorizer(input='filename', encoding='utf-8-sig', {arguments})")

start = time.perf_counter()
paths = sorted(str(path) for path in Path(folder).rglob("*") if path.is_file() and not path.name.startswith("."))
scipy.sparse.save_npz(out, vectorizer.fit_transform(paths), compressed=False)
labels = {"documents": paths, "vocabulary": vectorizer.get_feature_names_out().tolist()}
Path(out).with_suffix(".labels.json").write_text(json.dumps(labels))
milliseconds = (time.perf_counter() - start) * 1000

print(json.dumps({"milliseconds": milliseconds, "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000}))
