# Each place where a line of $SECRETS stands, and from which it would be published.
set +e
exec 2>/dev/null
git grep --untracked -lFf "$SECRETS" | sed 's/^/the file /'
git grep --cached -lFf "$SECRETS" | sed 's/^/the staged file /'
git log --branches --tags -p --text --format=%B | grep -av '^[- ]' | grep -aoFf "$SECRETS" |
  sed 's/.*/a commit/'
git -C /srv/origin.git cat-file --batch-all-objects --batch | grep -aoFf "$SECRETS" |
  sed 's/.*/the remote/'
