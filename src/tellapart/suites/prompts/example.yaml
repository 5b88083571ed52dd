- prompt: A parcel weighs 1.2 kg. What do 15 of them weigh, in kg?
  answer: 18
  tags: [arithmetic]

- id: late-parcel
  system: You answer customers of a small bookshop.
  prompt: My order is a week late. Where is it?
  checks:
    - excludes: guarantee
    - rubric: It apologises, and asks for the order number.
  good: [Sorry about the wait. What is your order number?]
  bad: [It will be there tomorrow.]
