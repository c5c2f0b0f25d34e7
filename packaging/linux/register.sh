#!/bin/sh
# Gives the application in this folder a menu entry and the .phaseline file type, for this user alone.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/phaseline.xml" "$data/mime/packages/"
cp "$here/phaseline.svg" "$data/icons/hicolor/scalable/apps/"
# A desktop entry unescapes its command twice, and takes % for a field.
program=$(printf '%s' "$here/phaseline" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{ grep -v '^Exec=' "$here/phaseline.desktop"; printf 'Exec="%s" %%f\n' "$program"; } > "$data/applications/phaseline.desktop"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Phaseline is in the applications menu, and opens .phaseline files."
