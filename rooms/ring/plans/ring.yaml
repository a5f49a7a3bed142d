# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: ring
title: Carrying a ring together under burst loss (Qin et al. 2013)
game: ring
netcode: reference
report: { experiment: ring, measures: [completionS, drops, forceJumpN] }

# The paper's pairs trained for ten minutes. Repeat or skip practice from the console until yours are at ease.
practice: { trials: 5 }
order: blocks
runs: 5
conditions:
  - { preset: ring-$lossPercent, factors: { lossPercent: [0, 10, 20, 30] } }

consent: >-
  You will do a short task with another person, several times, and answer some questions. We record how your head and hands
  move, what you are shown, and your answers, under a code and not your name. You may stop at any time, and ask for
  your data to be deleted.
instructions: >-
  Together, lift the ring off one pole and lower it on to the other, as quickly as you can. Each of you presses on its
  rim with your stylus, towards its centre, from your own side. Press too lightly and it falls.

# The items are paraphrased. Each keeps the paper's construct, scale and direction.
questionnaires:
  - name: background
    when: before
    items:
      - { id: gender, type: choice, choices: [Woman, Man, Another], optional: true, text: What is your gender? }
      - { id: haptics, type: yesno, text: Have you used a device with force feedback before? }
      - { id: focus1, construct: focus, type: yesno, text: Do films and series readily absorb you? }
      - { id: focus2, construct: focus, type: yesno, text: Can you shut out what goes on around you when you are busy? }
      - { id: focus3, construct: focus, type: yesno, text: Do you forget the time when you play a sport? }
      - { id: focus4, construct: focus, type: yesno, text: Do you stay on a task when something interrupts you? }
      - { id: focus5, construct: focus, type: yesno, text: Do things that you enjoy hold all of your attention? }
  - name: experience
    when: trial
    items:
      - { id: ease1, construct: ease, type: likert, points: 7, text: I soon felt at home in the scene. }
      - { id: ease2, construct: ease, type: likert, points: 7, text: The stylus did what I wanted. }
      - { id: ease3, construct: ease, type: likert, points: 7, text: I knew what to do from the start. }
      - { id: copresence1, construct: copresence, type: likert, points: 7, text: It felt as if my partner was there. }
      - { id: copresence2, construct: copresence, type: likert, points: 7, text: At times I forgot the equipment. }
      - { id: copresence3, construct: copresence, type: likert, points: 7, text: We worked well together. }
      - {
          id: copresence4,
          construct: copresence,
          type: likert,
          points: 7,
          text: It was like moving a real thing together.,
        }
      - { id: copresence5, construct: copresence, type: likert, points: 7, text: My partner felt like a person. }
      - { id: involvement1, construct: involvement, type: likert, points: 7, text: The task absorbed me. }
      - { id: involvement2, construct: involvement, type: likert, points: 7, text: I forgot the real room around me. }
