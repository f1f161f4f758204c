#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -eu
# Gradescope may run a copy of this script from elsewhere.
cd "$(dirname "$0")"
[ -e referee ] || cd /autograder/source

packages=(PACKAGES)
if [ "${#packages[@]}" -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi

# A binary that cannot run here fails the build, and not a student.
chmod 755 referee
./referee --version

# So does an assignment that cannot be prepared here. Marking nothing ends with status 1.
nothing=$(mktemp -d)
./referee check ASSIGNMENT "$nothing" --staff >/dev/null || [ $? -eq 1 ]
rmdir "$nothing"
