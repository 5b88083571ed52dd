# What `mine` writes for the repository that history.yaml describes.

- id: 2722548-allow-a-comma-in-a-name
  repo: samples:pantry
  base: 3e2d28cac5d14b88e6a69f93d82d5cc3af9fe71c
  fix: 2722548b8f84f6823651ce6fee308a98a004ab56
  task: |
    Allow a comma in a name

    "tomatoes, chopped, 2 cans" raised ValueError. Its name is "tomatoes, chopped".
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
  keep_passing: |
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_only_what_is_short_is_missing

- id: c5a7bb8-read-mixed-numbers
  repo: samples:pantry
  base: 95263bfd8fadb89cda777e54269b9ffa4f9a9f72
  fix: c5a7bb83fa1e246abfcae296abaa1112111bdba4
  task: |
    Read mixed numbers

    Recipes write "1 1/2 cups", and that raised ValueError.
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_mixed_numbers
  keep_passing: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_only_what_is_short_is_missing

- id: 199f306-count-eggs-and-eggs-as-one
  repo: samples:pantry
  base: c5a7bb83fa1e246abfcae296abaa1112111bdba4
  fix: 199f306475c1a6465f57cce2554950dcca231e30
  task: |
    Count Eggs and eggs as one

    totals() now gives every name in lower case, and adds up those that are then equal.
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_letter_case_makes_no_second_item
  keep_passing: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_mixed_numbers
    tests/test_pantry.py::test_only_what_is_short_is_missing

- id: 65950c0-scale-a-recipe-for-more-or-fewer-people
  repo: samples:pantry
  base: 199f306475c1a6465f57cce2554950dcca231e30
  fix: 65950c06ba32535375384f151e09157526b7a4b0
  task: |
    Scale a recipe for more or fewer people

    It takes what totals() returns, and gives the same with each amount in proportion.

    The tests use these, which do not exist yet:
    - `def scaled(recipe, serves, people)`, in pantry.py
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_scaling.py::test_six_people_need_half_as_much_again
