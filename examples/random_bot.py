"""The least that a program needs in order to play: tune2048 eval 'exec:python3 random_bot.py'"""

import json
import random
import sys

for line in sys.stdin:
    print(random.choice(json.loads(line)["moves"]), flush=True)
