# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: tennis-netcodes
title: "Table tennis: which netcode do people prefer?"
game: ../index.ts
report:
  measures: [meanRally, strokeGapS]
  compare: { factor: netcode, primary: [overall] }

# Four groups fill the Latin square, so run a multiple of four.
groups: 12
order: latin
repeats: 2
rules: { match: timed, seconds: 75 }
# Practice is on a clean link under the reference netcode, so that nobody is trained on Lagroom's.
practice: { trials: 1, netcode: reference, rules: { seconds: 120 } }
conditions:
  - name: everyday, $netcode
    factors: { link: everyday, netcode: [reference, adaptive] }
    preset: wifi-home
    netcode: $netcode
  - name: bad, $netcode
    factors: { link: bad, netcode: [reference, adaptive] }
    preset: 3g
    netcode: $netcode

# Nothing that participants read says what differs between rounds.
consent: >-
  You will play a short game with another person, several times, and answer some questions. It takes up to half an hour.
  We record how your head and hands move, what you are shown, and your answers, under a code and not your name. VR can
  make people feel sick. You may stop at any time, and ask for your data to be deleted.
instructions:
  - >-
    You will play table tennis against the clock. Take your bat from the table, and hit the hanging ball over the net to
    serve. Keep each rally going for as long as you can.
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
      - id: flight
        type: likert
        points: 7
        text: How natural was the speed of the ball?
        low: Very unnatural
        high: Fully natural
      - id: corrections
        type: likert
        points: 7
        text: How often did the ball jump, or swerve by itself?
        low: All the time
        high: Never
      - id: hits
        type: likert
        points: 7
        text: How often did the ball do what you expected when you hit it?
        low: Never
        high: Every time
      - id: returns
        type: likert
        points: 7
        text: How often did the ball seem to come off the other player's bat?
        low: Never
        high: Every time
      - id: calls
        type: likert
        points: 7
        text: How often did a point go as you saw it?
        low: Never
        high: Every time
  - name: end
    when: after
    items:
      - { id: sick, type: likert, low: Not at all, high: Very, text: How motion sick do you feel now? }
      - { id: remarks, type: text, text: "What differences between the rounds did you notice, if any?" }
