- id: split-bill
  prompt: |
    Write a Python function split_bill(cents, weights) that shares a whole number of cents in
    proportion to a list of positive whole weights, and returns a list of whole cents with the same
    sum. Round each share down, then give one leftover cent each to the shares that lost the most
    by rounding; on a tie, to the earlier one. Use only the standard library.
  checks:
    - run: {file: solution.py, command: python3 split_bill_checks.py, with: [split_bill_checks.py]}
  tags: [code]
  labelled_by: model
  good:
    - |
      ```python
      def split_bill(cents, weights):
          total = sum(weights)
          shares = [cents * weight // total for weight in weights]
          by_loss = sorted(range(len(weights)), key=lambda n: -(cents * weights[n] % total))
          for n in by_loss[: cents - sum(shares)]:
              shares[n] += 1
          return shares
      ```
      For example:
      ```python
      print(split_bill(100, [1, 1, 1]))
      ```
  bad:
    - |
      def split_bill(cents, weights):
          return [round(cents * weight / sum(weights)) for weight in weights]
    - |
      def split_bill(cents, weights):
          shares = [cents * weight // sum(weights) for weight in weights]
          for n in range(cents - sum(shares)):
              shares[n] += 1
          return shares

- id: page-ranges
  prompt: |
    Write a Python function page_ranges(pages) that turns a list of page numbers, in any order and
    maybe repeated, into text such as "1-3,5,7,8". Only three or more pages in a row become a
    range. No pages give an empty string. Leave the list unchanged, and use only the standard
    library.
  checks:
    - run:
        file: solution.py
        command: python3 page_ranges_checks.py
        with: [page_ranges_checks.py]
  tags: [code]
  labelled_by: model
  good:
    - |
      ```python
      from itertools import groupby

      def page_ranges(pages):
          parts = []
          for _, pairs in groupby(enumerate(sorted(set(pages))), lambda pair: pair[1] - pair[0]):
              run = [str(page) for _, page in pairs]
              parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
          return ",".join(parts)
      ```
  bad:
    - |
      from itertools import groupby

      def page_ranges(pages):
          parts = []
          for _, pairs in groupby(enumerate(sorted(set(pages))), lambda pair: pair[1] - pair[0]):
              run = [str(page) for _, page in pairs]
              parts += [f"{run[0]}-{run[-1]}"] if len(run) > 1 else run
          return ",".join(parts)
    - |
      from itertools import groupby

      def page_ranges(pages):
          parts = []
          for _, pairs in groupby(enumerate(sorted(pages)), lambda pair: pair[1] - pair[0]):
              run = [str(page) for _, page in pairs]
              parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
          return ",".join(parts)

- id: add-months
  prompt: |
    This Python function crashes on some dates. Fix it, and reply with the whole function and its
    imports. `months` may be negative. If the day does not exist in the new month, use that month's
    last day. Use only the standard library.

    def add_months(day, months):
        return day.replace(month=day.month + months)
  checks:
    - run: {file: solution.py, command: python3 add_months_checks.py, with: [add_months_checks.py]}
  tags: [code]
  labelled_by: model
  good:
    - |
      ```python
      from calendar import monthrange

      def add_months(day, months):
          year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
          last = monthrange(year, month + 1)[1]
          return day.replace(year=year, month=month + 1, day=min(day.day, last))
      ```
  bad:
    - |
      def add_months(day, months):
          year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
          return day.replace(year=year, month=month + 1, day=min(day.day, 28))
    - |
      from calendar import monthrange

      def add_months(day, months):
          year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
          last = monthrange(day.year, month + 1)[1]
          return day.replace(year=year, month=month + 1, day=min(day.day, last))
