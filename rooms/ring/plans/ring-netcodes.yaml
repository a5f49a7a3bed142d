# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: ring-netcodes
title: "Ring: which netcode do people prefer?"
game: ring
report:
  measures: [completionS, drops, forceJumpN]
  compare: { factor: netcode, primary: [overall] }

# Four groups fill the Latin square, so run a multiple of four.
groups: 12
order: latin
# The bad link is seat 2's alone, so the two change seats halfway.
rotate: true
# Practice is on a clean link under the paper's netcode, so that nobody is trained on Lagroom's.
practice: { trials: 2, netcode: reference }
conditions:
  - name: everyday, $netcode
    factors: { link: everyday, netcode: [reference, adaptive] }
    preset: wifi-home
    netcode: $netcode
  - name: bad, $netcode
    factors: { link: bad, netcode: [reference, adaptive] }
    preset: ring-20-150
    netcode: $netcode

# Nothing that participants read says what differs between rounds.
consent: >-
  You will play a short game with another person, several times, and answer some questions. It takes up to half an hour.
  We record how your head and hands move, what you are shown, and your answers, under a code and not your name. VR can
  make people feel sick. You may stop at any time, and ask for your data to be deleted.
instructions:
  - >-
    Together, lift the ring off one pole and lower it on to the other, as quickly as you can. Each of you presses on its
    rim with your stylus, towards its centre, from your own side. Press too lightly and it falls.
  - >-
    Some rounds may feel different from others, and some the same. After each, tell us how that round felt to you. There
    are no right answers.

questionnaires:
  - name: background
    when: before
    items:
      - { id: age, type: number, min: 18, max: 99, optional: true, text: How old are you? }
      - { id: vr, type: choice, choices: [Never, A few times, Often], text: How often have you used VR? }
      - { id: gaming, type: yesno, text: Do you play video games every week? }
      - { id: sickness, type: yesno, optional: true, text: Has VR ever made you feel motion sick? }
  # On every scale, 7 is best. The overall rating comes first, so that the others do not steer it.
  - name: experience
    when: trial
    items:
      - id: overall
        type: likert
        points: 7
        text: Overall, how did that round feel to play?
        low: Very bad
        high: Very good
      - id: firmness
        type: likert
        points: 7
        text: How firmly did the ring follow your hand?
        low: Very loosely
        high: Very firmly
      - id: partner
        type: likert
        points: 7
        text: How clearly could you tell which way your partner was pushing?
        low: Not at all
        high: Very clearly
      - id: corrections
        type: likert
        points: 7
        text: How often did the ring jump, or drift by itself?
        low: All the time
        high: Never
      - id: steadiness
        type: likert
        points: 7
        text: How steady was the force on your stylus?
        low: Very jerky
        high: Very steady
      - id: response
        type: likert
        points: 7
        text: How promptly did the ring answer your hand?
        low: Very late
        high: At once
  - name: end
    when: after
    items:
      - { id: sick, type: likert, low: Not at all, high: Very, text: How motion sick do you feel now? }
      - { id: remarks, type: text, text: "What differences between the rounds did you notice, if any?" }
