"""What reviews talk about, by star rating. Needs pandas.

whichsense tag -i reviews.csv --text-column review -o words.csv
python examples/review_supersenses.py words.csv stars
"""

import sys

import pandas as pd

words = pd.read_csv(sys.argv[1])
nouns = words[words["pos"] == "n"]
print(pd.crosstab(nouns["supersense"], nouns[sys.argv[2]]).to_csv(), end="")
