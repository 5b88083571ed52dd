- id: tiered-discount
  prompt: >-
    A shop takes 10% off the part of an order above $200, and a further $15 off any order that
    still exceeds $500 after that. What does an order of $540 cost?
  answer: 491
  tags: [arithmetic]
  labelled_by: model
  good:
    - The part above $200 is $340, so $34 comes off, leaving $506. Less $15, it costs **$491**.
    - "540 - 34 = 506\n506 - 15 = 491\n\nAnswer: 491"
  bad:
    - 10% of $540 is $54, so the order costs $486.
    - It is either $491 or $506, depending on how you read it.

- id: fence-posts
  prompt: A straight fence is 3,600 m long, with a post every 3 m and one at each end. How many posts has it?
  answer: 1201
  tags: [arithmetic]
  labelled_by: model
  good: ['There are 1200 gaps, so the number of posts is \boxed{1,201}.']
  bad: ["3,600 / 3 = 1,200 posts.", "You might say 1,201, but the answer is 1,200."]

- id: two-red-socks
  prompt: >-
    A drawer holds 3 red socks and 6 blue ones. You take two without looking. What is the
    probability that both are red?
  checks:
    - number: {value: 0.0833, within: 0.0005}
  tags: [arithmetic]
  labelled_by: model
  good: ["3/9 × 2/8 = 1/12\n\nAnswer: 1/12", The probability is about 0.083.]
  bad: [The probability is 1/9., "Answer: 0.25"]

- id: day-before-leap-march
  prompt: 1 January 2028 is a Saturday. On which day of the week does 1 March 2028 fall?
  checks:
    - equals: Wednesday
  tags: [dates]
  labelled_by: model
  good: ["2028 is a leap year, so 60 days pass. 1 March is a **Wednesday**."]
  bad: ["59 days pass, so it is a Tuesday.", Tuesday or Wednesday.]

- id: shallow-copy
  prompt: |
    What does this Python print?

        rows = [[0]] * 2
        copy = rows[:]
        copy[0].append(1)
        print(len(rows[1]))

    A) 1
    B) 2
    C) 3
    D) It raises an error
  checks:
    - choice: B
  tags: [code]
  labelled_by: model
  good: ["All four entries are the same list.\n\nAnswer: B", "**B) 2**"]
  bad: ["The slice makes a copy, so the answer is A.", It could be A or B.]

- id: moved-meeting
  system: You keep the user's calendar. Be brief.
  messages:
    - role: user
      content: The review is on the 12th. Keep the rehearsal three days before it, even if it moves.
    - {role: assistant, content: The rehearsal is on the 9th.}
    - {role: user, content: The review has moved a week later. On which day of the month is the rehearsal now?}
  answer: 16
  tags: [dates]
  labelled_by: model
  good: ["Answer: 16"]
  bad: ["Answer: 19", "Answer: 9"]

- id: ja-consumption-tax
  prompt: 税抜き1,500円の弁当（税率8%）と税抜き800円の傘（税率10%）を買いました。合計は何円ですか。
  answer: 2500
  tags: [arithmetic, japanese]
  labelled_by: model
  good: ["弁当は1,620円、傘は880円です。\n答え：２，５００円"]
  bad: ["合計は2,530円です。", 2500円か2530円です。]

- id: ko-third-in-line
  prompt: 민수는 지아보다 앞에, 지아는 서준보다 앞에 서 있습니다. 하린은 맨 앞입니다. 네 명 중 세 번째는 누구입니까?
  answer: 지아
  tags: [logic, korean]
  labelled_by: model
  good: ["순서는 하린, 민수, 지아, 서준입니다.\n정답: 지아"]
  bad: ["정답: 민수", 지아 또는 서준입니다.]
