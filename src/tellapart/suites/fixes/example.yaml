# `tellapart mine REPO --test COMMAND` writes these files for you.
- id: comma-in-a-name
  repo: samples:pantry     # yours is a path from this file, such as ../../../my-project
  base: 3e2d28cac5d14b88e6a69f93d82d5cc3af9fe71c
  fix: 2722548b8f84f6823651ce6fee308a98a004ab56
  task: The line "tomatoes, chopped, 2 cans" raises ValueError. Its name is "tomatoes, chopped".
  test: python3 run_tests.py {junit} {tests}
