# The commits of the sample repository, oldest first. An edit changes the hashes in samples/.
- date: 2026-01-12
  message: Read a shopping list, and add up its amounts
  append:
    README.md: |
      # pantry

      Reads shopping lists, such as `flour, 500 g`, and adds them up.
    run_tests.py: |
      """python3 run_tests.py REPORT [FILE...] runs the tests, and writes a JUnit report."""

      import runpy
      import sys
      import traceback
      from glob import glob
      from xml.etree.ElementTree import Element, ElementTree, SubElement

      report = Element("testsuite")
      for path in sys.argv[2:] or sorted(glob("tests/test_*.py")):
          for name, test in runpy.run_path(path).items():
              if name.startswith("test_"):
                  case = SubElement(report, "testcase", classname=path, name=name)
                  try:
                      test()
                      print("ok  ", name)
                  except Exception as error:
                      line = traceback.extract_tb(error.__traceback__)[1].line
                      SubElement(case, "failure", message=f"{line} ({error!r})")
                      print("FAIL", name, line, repr(error))
      ElementTree(report).write(sys.argv[1], encoding="utf-8")
      sys.exit(report.find("*/failure") is not None)
    pantry.py: |
      from fractions import Fraction

      GRAMS = {"g": 1, "kg": 1000}


      def amount(text):
          return Fraction(text)


      def item(line):
          name, quantity = line.split(",", 1)
          number, _, unit = quantity.strip().rpartition(" ")
          if unit in GRAMS:
              return name.strip(), amount(number) * GRAMS[unit], "g"
          return name.strip(), amount(number), unit


      def totals(lines):
          found = {}
          for name, number, unit in map(item, lines):
              found[name, unit] = found.get((name, unit), 0) + number
          return found


      def missing(wanted, stock):
          short = {key: number - stock.get(key, 0) for key, number in wanted.items()}
          return {key: number for key, number in short.items() if 0 < number}
    tests/test_pantry.py: |
      import pantry


      def test_kilograms_become_grams():
          assert pantry.item("rice, 2 kg") == ("rice", 2000, "g")


      def test_amounts_add_up():
          assert pantry.totals(["milk, 1 cup", "milk, 1/2 cup"]) == {("milk", "cup"): 1.5}


      def test_only_what_is_short_is_missing():
          assert pantry.missing({"egg": 6, "salt": 1}, {"egg": 2, "salt": 5}) == {"egg": 4}

- date: 2026-02-03
  message: |
    Allow a comma in a name

    "tomatoes, chopped, 2 cans" raised ValueError. Its name is "tomatoes, chopped".
  replace:
    pantry.py: ['line.split(",", 1)', 'line.rsplit(",", 1)']
  append:
    tests/test_pantry.py: |2


      def test_a_name_may_hold_a_comma():
          assert pantry.item("beans, dried, 1 kg") == ("beans, dried", 1000, "g")

- date: 2026-03-20
  message: Say how to run the tests
  append:
    README.md: |2

      Test it with `python3 run_tests.py /tmp/report.xml`.

- date: 2026-05-08
  message: |
    Read mixed numbers

    Recipes write "1 1/2 cups", and that raised ValueError.
  replace:
    pantry.py: ["return Fraction(text)", "return sum(map(Fraction, text.split()))"]
  append:
    tests/test_pantry.py: |2


      def test_mixed_numbers():
          assert pantry.item("sugar, 2 3/4 cups") == ("sugar", 2.75, "cups")

- date: 2026-06-17
  message: |
    Count Eggs and eggs as one

    totals() now gives every name in lower case, and adds up those that are then equal.
  replace:
    pantry.py:
      - "        found[name, unit] ="
      - "        name = name.lower()\n        found[name, unit] ="
  append:
    tests/test_pantry.py: |2


      def test_letter_case_makes_no_second_item():
          assert pantry.totals(["Oats, 1 kg", "OATS, 5 g"]) == {("oats", "g"): 1005}

- date: 2026-09-29
  message: |
    Scale a recipe for more or fewer people

    It takes what totals() returns, and gives the same with each amount in proportion.
  append:
    pantry.py: |2


      def scaled(recipe, serves, people):
          return {key: number * Fraction(people, serves) for key, number in recipe.items()}
    tests/test_scaling.py: |
      import pantry


      def test_six_people_need_half_as_much_again():
          assert pantry.scaled({("rice", "g"): 300}, serves=4, people=6) == {("rice", "g"): 450}

- date: 2026-10-14
  message: |
    Skip empty lines and comments

    totals() raised ValueError on an empty line, and on one that starts with "#".
  replace:
    pantry.py:
      - "    found = {}\n"
      - "    lines = [line for line in lines if line.strip() and line[0] != \"#\"]\n    found = {}\n"
  append:
    tests/test_pantry.py: |2


      def test_empty_lines_and_comments_are_skipped():
          assert pantry.totals(["# Monday", "", "salt, 5 g"]) == {("salt", "g"): 5}

- date: 2026-10-30
  message: |
    全角の入力を読む

    「米，２ ｋｇ」が ValueError になる。「米, 2 kg」と同じ結果にする。
  replace:
    pantry.py:
      - "def item(line):\n"
      - "def item(line):\n    line = normalize(\"NFKC\", line)\n"
  append:
    tests/test_pantry.py: |2


      def test_full_width_characters():
          assert pantry.item("味噌，１ ｋｇ") == ("味噌", 1000, "g")
  prepend:
    pantry.py: "from unicodedata import normalize\n"

- date: 2026-11-11
  message: |
    Allow an amount without a unit

    "lemons, 3" gave an amount of 0. Its amount is 3, and its unit is "".
  replace:
    pantry.py:
      - "    if unit in GRAMS:\n"
      - "    if not number:\n        number, unit = unit, \"\"\n    if unit in GRAMS:\n"
  append:
    tests/test_pantry.py: |2


      def test_an_amount_needs_no_unit():
          assert pantry.item("limes, 12") == ("limes", 12, "")

- date: 2026-12-02
  message: |
    Refuse a negative amount

    item("milk, -1 cup") should raise ValueError.
  replace:
    pantry.py:
      - "def amount(text):\n"
      - "def amount(text):\n    if \"-\" in text:\n        raise ValueError(text)\n"
  append:
    tests/test_pantry.py: |2


      def test_a_negative_amount_is_refused():
          try:
              found = pantry.item("rice, -2 kg")
          except ValueError:
              found = None
          assert found is None
