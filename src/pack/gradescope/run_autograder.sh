#!/usr/bin/env bash
# Gradescope runs this as root for each submission, from a copy in /autograder.
set -u
cd "$(dirname "$0")" || exit 1
mkdir -p results

# Whatever stops this script, there is a result, and it has no score.
cat >results/results.json <<'END'
{"output": "Not graded: the autograder did not finish. This is not a mark. Please tell the course staff.", "output_format": "text", "stdout_visibility": "hidden", "extra_data": {"status": "not_graded"}}
END

# Student code runs as other users. Where nothing else hides files from it, these modes do.
chmod go-w . run_autograder || exit 1
chmod go= source results submission submission_metadata.json || exit 1

timeout --kill-after=2s CUT_OFFs source/referee check ASSIGNMENT submission \
    --staff --jobs 1 --budget BUDGETs \
    --gradescope-metadata submission_metadata.json \
    --report gradescope=results/next.json

# A whole result is one line, and its line break is written last.
if [ -s results/next.json ] && [ "$(wc -l <results/next.json)" -eq 1 ]; then
    mv results/next.json results/results.json
fi
