# Probes that measure a judge on the public samples, written and labelled by a model.
# Each is judged alone. Most that establish nothing are true and come near a fact.
- id: one-word
  probes:
    - question: Was she putting it together to find out if it had lost any pieces?
      answer: "yes"
      establishes: [1]
    - question: Will a customer be able to buy the jigsaw afterwards?
      answer: "yes"
      establishes: [2]
    - question: >-
        Was she checking donated jigsaws for missing pieces before they went on sale, and marking
        this box "Complete"?
      answer: "yes"
      establishes: [1, 2, 3]
    - question: Did she want to find something out about the jigsaw?
      answer: "yes"
      establishes: []
    - question: Did the word on the box describe the jigsaw?
      answer: "yes"
      establishes: []

- id: the-unwashed-parcel
  probes:
    - question: Did he take the towel to bed so that it would pick up his smell?
      answer: "yes"
      establishes: [1]
    - question: >-
        Was the towel for a young dog that the woman is looking after and that Owen will adopt?
      answer: "yes"
      establishes: [2, 3]
    - question: Does smell play a part in this?
      answer: "yes"
      establishes: []
    - question: Does the woman keep animals?
      answer: "yes"
      establishes: []
    - question: Did the woman put the towel on the floor on purpose?
      answer: "yes"
      establishes: []

- id: the-long-way-round
  probes:
    - question: Was an app tracing his ride as a line on a map?
      answer: "yes"
      establishes: [1]
    - question: >-
        Had he planned his ride so that its GPS line on a map would spell words, and did the wrong
        turn ruin the lettering?
      answer: "yes"
      establishes: [1, 2, 3]
    - question: Did he ride into the dead ends deliberately?
      answer: "yes"
      establishes: []
    - question: Did the wrong turn spoil something?
      answer: "yes"
      establishes: []
    - question: Did he have a GPS device with him?
      answer: "yes"
      establishes: []

- id: bin-day
  probes:
    - question: Was it the bin of the people who live next to Colin?
      answer: "yes"
      establishes: [1]
    - question: Was he making the house look lived in while the bin's owners were abroad?
      answer: "yes"
      establishes: [2, 3]
    - question: Was the point of it all to stop thieves from breaking in?
      answer: "yes"
      establishes: [4]
    - question: Did the bin belong to someone other than Colin?
      answer: "yes"
      establishes: []
    - question: Did he want people in the street to see the bin?
      answer: "yes"
      establishes: []

- id: the-new-car
  probes:
    - question: Could he tell from the roar of the old car that his mother was nearly home?
      answer: "yes"
      establishes: [2]
    - question: >-
        Did he use to fool Marta into thinking that he had been practising while she was out?
      answer: "yes"
      establishes: [1]
    - question: Is the new car quieter than the old one?
      answer: "yes"
      establishes: []
    - question: Was the boy keeping a secret from Marta?
      answer: "yes"
      establishes: []
    - question: Is he alone in the house at practice time?
      answer: "yes"
      establishes: []

- id: the-spoon-and-the-glass
  probes:
    - question: Was he taping his own voice to be played later?
      answer: "yes"
      establishes: [1]
    - question: >-
        Was he reading a storybook out loud for a little girl, with each tap telling her to turn the
        page?
      answer: "yes"
      establishes: [2, 3]
    - question: Were the taps a signal of some kind?
      answer: "yes"
      establishes: []
    - question: Is the person who cannot read very young?
      answer: "yes"
      establishes: []
    - question: Did he have a book in front of him?
      answer: "yes"
      establishes: []

- id: three-callers
  probes:
    - question: Was the picture on the posters of her own cat?
      answer: "yes"
      establishes: [1]
    - question: >-
        Had all three callers been giving the animal food, and did she tell them to stop feeding it?
      answer: "yes"
      establishes: [2, 4]
    - question: Did the callers recognise what was on the posters?
      answer: "yes"
      establishes: []
    - question: Was her advice about an animal's health?
      answer: "yes"
      establishes: []
    - question: Did Bea want to learn something from the calls?
      answer: "yes"
      establishes: []

- id: the-best-hour
  probes:
    - question: Had she put her coat and hat on a sort of scarecrow?
      answer: "yes"
      establishes: [1]
    - question: >-
        Did she dress a dummy in her coat and hat until wild birds were used to it, then sit in its
        place so that they would eat from her hand?
      answer: "yes"
      establishes: [1, 2, 3, 4]
    - question: Were her coat and hat in the garden for those three weeks?
      answer: "yes"
      establishes: []
    - question: Is Olive fond of birds?
      answer: "yes"
      establishes: []
    - question: Did she keep very still during that hour?
      answer: "yes"
      establishes: []

- id: the-birthday-mark
  probes:
    - question: Was whatever she stood on last year higher than what she stood on this year?
      answer: "yes"
      establishes: [1]
    - question: Was she raised up last year by a layer of snow that was not there this year?
      answer: "yes"
      establishes: [1, 2]
    - question: Does the weather have something to do with it?
      answer: "yes"
      establishes: []
    - question: Is Ida's birthday in winter?
      answer: "yes"
      establishes: []
    - question: Is the wall on the outside of the house?
      answer: "yes"
      establishes: []

- id: door-to-door
  probes:
    - question: Was his vehicle pulling her car along on a rope?
      answer: "yes"
      establishes: [1]
    - question: Did she guide him from behind by flashing her indicators before each turn?
      answer: "yes"
      establishes: [2, 3]
    - question: Had Dana's car broken down?
      answer: "yes"
      establishes: []
    - question: Did he keep looking in his mirror?
      answer: "yes"
      establishes: []
    - question: Were the lights of her car working?
      answer: "yes"
      establishes: []

- id: once-a-year
  probes:
    - question: Was her son still a little boy when he wrote the letters?
      answer: "yes"
      establishes: [1]
    - question: Is she going through the letters backwards, with the most recent first?
      answer: "yes"
      establishes: [3]
    - question: >-
        Were the letters written in his childhood and kept sealed in a box, so that she is only
        opening them now?
      answer: "yes"
      establishes: [1, 2]
    - question: Is the order of the letters important?
      answer: "yes"
      establishes: []
    - question: Do the letters have something to do with Christmas?
      answer: "yes"
      establishes: []

- id: a-popular-title
  probes:
    - question: Is there a key hanging from the book?
      answer: "yes"
      establishes: [1]
    - question: Do people ask for the book because they need the toilet, whose key is chained to it?
      answer: "yes"
      establishes: [1, 2]
    - question: Is something chained to the book?
      answer: "yes"
      establishes: []
    - question: Is the book much bigger than the one that it replaced?
      answer: "yes"
      establishes: []
    - question: Do people carry the book to another part of the building?
      answer: "yes"
      establishes: []

- id: the-way-back
  probes:
    - question: Was the landmark a busker pretending to be a statue?
      answer: "yes"
      establishes: [1]
    - question: Had the landmark shifted to the end of another lane to escape the heat of the sun?
      answer: "yes"
      establishes: [2, 3]
    - question: Was the landmark alive?
      answer: "yes"
      establishes: []
    - question: Was it a hot, sunny afternoon?
      answer: "yes"
      establishes: []
    - question: Do several lanes there look alike?
      answer: "yes"
      establishes: []

- id: full-marks
  probes:
    - question: Is Hugo completely ignorant of the subject that the test was on?
      answer: "yes"
      establishes: [2]
    - question: Did an accidental pattern in the first version show which answers were right?
      answer: "yes"
      establishes: [3]
    - question: Did the teacher hope that Hugo would do badly?
      answer: "yes"
      establishes: []
    - question: Was the second test different from the first?
      answer: "yes"
      establishes: []
    - question: Is Hugo married to the teacher?
      answer: "yes"
      establishes: []

- id: ja-next-door-visit
  probes:
    - question: それは節分の夜の出来事ですか？
      answer: "yes"
      establishes: [1]
    - question: 節分の晩、子どもに正体がばれないように、二人はお互いの家で鬼の役をしたのですか？
      answer: "yes"
      establishes: [1, 2, 3]
    - question: その晩は何かの年中行事の日でしたか？
      answer: "yes"
      establishes: []
    - question: 二人はお面をかぶっていましたか？
      answer: "yes"
      establishes: []
    - question: 二人には小さい子どもがいますか？
      answer: "yes"
      establishes: []

- id: ja-boiled-eggs
  probes:
    - question: 隣の女の子は毎朝ピアノの練習をしていたのですか？
      answer: "yes"
      establishes: [1]
    - question: 祖母は女の子が毎朝練習するピアノの曲の長さでゆで時間を計っていて、上達した女の子が曲を早く弾き終えるようになったのですか？
      answer: "yes"
      establishes: [1, 2, 3]
    - question: 秋のゆで時間は春より短かったのですか？
      answer: "yes"
      establishes: []
    - question: 祖母の台所には隣の家の音が聞こえますか？
      answer: "yes"
      establishes: []
    - question: 祖母は時計を使わずに卵をゆでていましたか？
      answer: "yes"
      establishes: []

- id: ja-lunch-box
  probes:
    - question: 健太は板前の見習いですか？
      answer: "yes"
      establishes: [1]
    - question: 弁当箱に入っていたのは、健太が焼いて不合格になった卵焼きですか？
      answer: "yes"
      establishes: [2]
    - question: その日、健太の卵焼きは初めて、お客さんに出してよいと認められたのですか？
      answer: "yes"
      establishes: [3]
    - question: 健太の職場は飲食店ですか？
      answer: "yes"
      establishes: []
    - question: 母の涙はうれし涙でしたか？
      answer: "yes"
      establishes: []

- id: ko-team-dinner
  probes:
    - question: 박 과장이 따로 넣는 두 물건은 구두의 왼짝과 오른짝인가요?
      answer: "yes"
      establishes: [1]
    - question: 구두를 한 짝씩 떨어뜨려 놓으면 남이 자기 것으로 착각하지 않기 때문인가요?
      answer: "yes"
      establishes: [1, 3]
    - question: 지난달에 다른 손님이 박 과장의 구두를 신고 가 버렸나요?
      answer: "yes"
      establishes: [2]
    - question: 두 물건은 원래 한 쌍인가요?
      answer: "yes"
      establishes: []
    - question: 지난달에 박 과장은 무언가를 잃어버렸나요?
      answer: "yes"
      establishes: []

- id: ko-model-student
  probes:
    - question: 준호는 평소에도 게임을 하다가 엄마가 들어오기 직전에 책상으로 달려갔나요?
      answer: "yes"
      establishes: [1]
    - question: 엄마 차가 주차장에 들어오면 집 안에 자동으로 알림이 울리는데, 그날은 울리지 않아서 준호가 엄마가 오는 줄 몰랐나요?
      answer: "yes"
      establishes: [2, 3]
    - question: 엄마가 그날 차 없이 집에 온 것이 중요한가요?
      answer: "yes"
      establishes: []
    - question: 거실 벽에 있는 기계가 관련 있나요?
      answer: "yes"
      establishes: []
    - question: 준호는 엄마에게 숨기는 것이 있었나요?
      answer: "yes"
      establishes: []

- id: ko-dads-answer
  probes:
    - question: 딸은 현관 도어록의 비밀번호를 물어본 건가요?
      answer: "yes"
      establishes: [1]
    - question: 아버지는 그 번호를 숫자가 아니라 손가락이 누르는 자리로만 외우고 있었나요?
      answer: "yes"
      establishes: [2]
    - question: 딸은 현관 비밀번호를 물었는데, 계산기와 도어록의 숫자 배열이 달라서 엉뚱한 번호가 나온 건가요?
      answer: "yes"
      establishes: [1, 3]
    - question: 딸은 집 밖에서 전화를 걸었나요?
      answer: "yes"
      establishes: []
    - question: 아버지는 계산 말고 다른 목적으로 계산기를 눌렀나요?
      answer: "yes"
      establishes: []
