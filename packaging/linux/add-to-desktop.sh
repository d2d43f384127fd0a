#!/bin/sh
# Gives this user a menu entry for the bundle where it now lies, and opens .gmt campaigns with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

install -D -m 644 "$here/_internal/gmtracker/resources/icons/gmtracker.svg" "$data/icons/hicolor/scalable/apps/gmtracker.svg"
install -D -m 644 "$here/gmtracker.xml" "$data/mime/packages/gmtracker.xml"
mkdir -p "$data/applications"
program=$(printf '%s' "$here/gmtracker" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/gmtracker.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/gmtracker.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "GM Tracker is in the applications menu."
