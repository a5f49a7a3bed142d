# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: fire-crossed
title: Every delay with every level of bursts (future work in Milef et al. 2021)
game: fire
netcode: reference
report: { measures: [completionS, drops, ghostDrops] }

# Everyone has each seat once, and so plays 27 trials, in about an hour. Without rotate it is a third of that.
participants: 3
rotate: true
practice: { trials: 1 }
order: blocks
conditions:
  - { preset: fire-$delayMs-$bursts, factors: { delayMs: [0, 500, 1000], bursts: [none, mild, heavy] } }

consent: >-
  You will play a short game with two other people, several times, and answer some questions. We record how your head
  and hands move, what you are shown, and your answers, under a code and not your name. You may stop at any time, and
  ask for your data to be deleted.
instructions:
  - >-
    Nine fires will break out, one at a time. Each has one player's colour, and only that player can put it out. There
    is one extinguisher, so throw it to whoever needs it. Be as quick as you can.
  - >-
    Hold the grip to hold the extinguisher, and let go to throw it. The trigger sprays. Before each round, stand on your
    circle and say that you are ready.

# The items are paraphrased. Each keeps the paper's construct, scale and direction.
questionnaires:
  - name: background
    when: before
    items:
      - { id: age, type: number, min: 18, max: 99, optional: true, text: How old are you? }
      - { id: gender, type: choice, choices: [Woman, Man, Another], optional: true, text: What is your gender? }
      - { id: vr, type: choice, choices: [Never, A few times, Often], text: How often have you used VR? }
      - { id: gaming, type: yesno, text: Do you play video games every week? }
      - { id: sickness, type: yesno, optional: true, text: Has VR ever made you feel motion sick? }
  - name: experience
    when: trial
    items:
      - { id: connection, type: likert, low: Very poor, high: Very good, text: How good was the connection? }
      - { id: lag, type: likert, low: Very noticeable, high: Not noticeable, text: How noticeable was any lag? }
      - { id: smoothness, type: likert, low: Very jerky, high: Very smooth, text: How smoothly did the others move? }
      - id: performance
        type: likert
        low: Very much
        high: Not at all
        text: How much did the connection affect how well you did?
      - { id: teamwork, type: likert, low: Very hard, high: Very easy, text: How easy was it to work together? }
