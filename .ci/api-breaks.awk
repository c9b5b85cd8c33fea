# Reads the released manual, the changelog and japicmp's reports, in that order. Prints each break of a name that the manual
# shows and the changelog does not name, and then fails. japicmp marks a break with "!" (binary) or "*" (source).

function remember(text, words,    count, found) {
  for (count = split(text, found, /[^A-Za-z0-9_]+/); count > 0; count--) words[found[count]] = 1
}

function simple(name) {
  sub(/.*[ .$]/, "", name)
  return name
}

function judge(shownAs, name) {
  if (shownAs in manual && !(type in changelog && name in changelog)) {
    print "check-api: the manual shows " shownAs ", and CHANGELOG.md does not name this change of " type ":" $0
    failed = 1
  }
}

part == "manual" { remember($0, manual) }

part == "changelog" {
  spans = split($0, span, "`")
  for (i = 2; i <= spans; i += 2) remember(span[i], changelog)
}

part == "report" && /^[-+*=]/ {
  match($0, /io\.tamis[^ ]*/)
  type = simple(substr($0, RSTART, RLENGTH))
  whole = /^[-+]/
  if (/^---[!*]/ || /^\*\*\*[!*].*\(<- /) judge(type, type)
}

part == "report" && !whole && /^\t(---|\+\+\+|\*\*\*)[!*] / && !/ SUPERCLASS: / {
  member = $0
  sub(/\([^()]*\)$/, "", member)
  member = simple(member)
  judge(/^\t\+/ ? type : member, member)
}

END { exit failed }
