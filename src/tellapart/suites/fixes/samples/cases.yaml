# What `mine` writes for the repository that sample_history.yaml describes.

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

    The tests use these, which the code lacks:
    - `def scaled(recipe, serves, people)`, in pantry.py
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_scaling.py::test_six_people_need_half_as_much_again

- id: 8992f45-skip-empty-lines-and-comments
  repo: samples:pantry
  base: 65950c06ba32535375384f151e09157526b7a4b0
  fix: 8992f45ff2c22910e2f932c63483a550d0e610ed
  task: |
    Skip empty lines and comments

    totals() raised ValueError on an empty line, and on one that starts with "#".
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_empty_lines_and_comments_are_skipped
  keep_passing: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_letter_case_makes_no_second_item
    tests/test_pantry.py::test_mixed_numbers
    tests/test_pantry.py::test_only_what_is_short_is_missing

- id: d020b2c-全角の入力を読む
  repo: samples:pantry
  base: 8992f45ff2c22910e2f932c63483a550d0e610ed
  fix: d020b2c07970c5b97c117673ccb0bc500e4cd152
  task: |
    全角の入力を読む

    「米，２ ｋｇ」が ValueError になる。「米, 2 kg」と同じ結果にする。
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_full_width_characters
  keep_passing: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_empty_lines_and_comments_are_skipped
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_letter_case_makes_no_second_item
    tests/test_pantry.py::test_mixed_numbers
    tests/test_pantry.py::test_only_what_is_short_is_missing

- id: ccc4185-allow-an-amount-without-a-unit
  repo: samples:pantry
  base: d020b2c07970c5b97c117673ccb0bc500e4cd152
  fix: ccc41852577aadeefa7bb43cfc2440129b8ab4f7
  task: |
    Allow an amount without a unit

    "lemons, 3" gave an amount of 0. Its amount is 3, and its unit is "".
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_an_amount_needs_no_unit
  keep_passing: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_empty_lines_and_comments_are_skipped
    tests/test_pantry.py::test_full_width_characters
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_letter_case_makes_no_second_item
    tests/test_pantry.py::test_mixed_numbers
    tests/test_pantry.py::test_only_what_is_short_is_missing

- id: cdd08f8-refuse-a-negative-amount
  repo: samples:pantry
  base: ccc41852577aadeefa7bb43cfc2440129b8ab4f7
  fix: cdd08f883032f89c8f70fb74afcbead9db61c586
  task: |
    Refuse a negative amount

    item("milk, -1 cup") should raise ValueError.
  test: python3 run_tests.py {junit} {tests}
  seconds: 60
  must_pass: |
    tests/test_pantry.py::test_a_negative_amount_is_refused
  keep_passing: |
    tests/test_pantry.py::test_a_name_may_hold_a_comma
    tests/test_pantry.py::test_amounts_add_up
    tests/test_pantry.py::test_an_amount_needs_no_unit
    tests/test_pantry.py::test_empty_lines_and_comments_are_skipped
    tests/test_pantry.py::test_full_width_characters
    tests/test_pantry.py::test_kilograms_become_grams
    tests/test_pantry.py::test_letter_case_makes_no_second_item
    tests/test_pantry.py::test_mixed_numbers
    tests/test_pantry.py::test_only_what_is_short_is_missing
