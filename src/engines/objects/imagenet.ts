// Everyday names for ImageNet's classes. The classifier often mistakes a breed or a species, and seldom a kind.

export interface Kind {
  /** As COCO spells it, if COCO has it. */
  label: string
  group: 'animal' | 'object' | 'place'
}

/** Each name holds from its class's number up to the next one's. "@" marks a place, and "-" what is not worth naming. */
const ANIMALS = `
  0 fish, 2 shark, 5 ray, 7 bird, 25 salamander, 30 frog, 33 turtle, 38 lizard, 49 crocodile, 51 dinosaur, 52 snake,
  69 -, 70 spider, 71 scorpion, 72 spider, 78 insect, 80 bird, 101 elephant, 102 echidna, 103 platypus, 104 kangaroo,
  105 koala, 106 wombat, 107 jellyfish, 108 coral, 110 worm, 112 shell, 113 snail, 114 slug, 116 shell, 118 crab,
  122 lobster, 125 crab, 126 insect, 127 bird, 147 whale, 149 -, 150 seal, 151 dog, 269 wolf, 273 dog, 276 hyena,
  277 fox, 281 cat, 286 cougar, 287 lynx, 288 leopard, 291 lion, 292 tiger, 293 cheetah, 294 bear, 298 mongoose,
  299 meerkat, 300 beetle, 308 fly, 309 bee, 310 ant, 311 insect, 319 dragonfly, 321 butterfly, 327 starfish, 328 -,
  330 rabbit, 333 hamster, 334 porcupine, 335 squirrel, 336 marmot, 337 beaver, 338 guinea pig, 339 horse, 340 zebra,
  341 pig, 344 hippopotamus, 345 cow, 346 buffalo, 348 sheep, 350 goat, 351 antelope, 354 camel, 355 llama,
  356 weasel, 360 otter, 361 skunk, 362 badger, 363 armadillo, 364 sloth, 365 ape, 370 monkey, 383 lemur,
  385 elephant, 387 red panda, 388 panda, 389 fish`
const OTHERS = `
  398 abacus, 399 dress, 400 -, 401 accordion, 402 guitar, 403 boat, 404 airplane, 405 airship, 406 @church interior,
  407 truck, 408 -, 409 clock, 410 beehive, 411 apron, 412 bin, 413 gun, 414 backpack, 415 @bakery, 416 -,
  417 balloon, 418 pen, 419 -, 420 banjo, 421 staircase, 422 barbell, 423 chair, 424 @shop, 425 barn, 426 gauge,
  427 barrel, 428 wheelbarrow, 429 sports ball, 431 cot, 432 -, 434 towel, 435 bathtub, 436 car, 437 lighthouse,
  438 cup, 439 hat, 440 bottle, 441 cup, 442 church, 443 -, 444 bicycle, 445 -, 446 binder, 447 binoculars,
  448 birdhouse, 449 house, 450 -, 452 hat, 453 bookcase, 454 @bookshop, 455 bottle cap, 456 -, 457 tie, 458 plaque,
  459 -, 460 @coast, 461 armour, 462 broom, 463 bucket, 464 buckle, 465 -, 466 train, 467 @shop, 468 car, 469 pot,
  470 candle, 471 cannon, 472 boat, 473 can opener, 474 sweater, 475 mirror, 476 carousel, 477 toolbox, 478 box,
  479 wheel, 480 cash machine, 481 cassette, 482 radio, 483 castle, 484 boat, 485 radio, 486 cello, 487 cell phone,
  488 chain, 489 fence, 490 armour, 491 chainsaw, 492 chest, 493 cabinet, 494 bell, 495 cabinet, 496 sock,
  497 church, 498 @cinema, 499 knife, 500 @cliff, 501 coat, 502 shoe, 503 -, 504 cup, 505 teapot, 506 -, 507 lock,
  508 keyboard, 509 @shop, 510 boat, 511 car, 512 corkscrew, 513 trumpet, 514 shoe, 515 hat, 516 cot, 517 crane,
  518 helmet, 519 box, 520 cot, 521 pot, 522 sports ball, 523 -, 524 armour, 525 dam, 526 desk, 527 computer,
  528 telephone, 529 -, 530 clock, 531 watch, 532 dining table, 533 towel, 534 dishwasher, 535 -, 536 @harbour,
  537 sled, 538 dome, 539 mat, 540 oil rig, 541 drum, 542 -, 543 dumbbell, 544 pot, 545 fan, 546 guitar, 547 train,
  548 cabinet, 549 -, 550 coffee maker, 551 -, 553 cabinet, 554 boat, 555 truck, 556 fireplace, 557 flag, 558 flute,
  559 chair, 560 helmet, 561 forklift, 562 fountain, 563 pen, 564 bed, 565 train, 566 horn, 567 pan, 568 coat,
  569 truck, 570 mask, 571 fuel pump, 572 wine glass, 573 go-kart, 574 sports ball, 575 golf cart, 576 boat,
  577 gong, 578 dress, 579 piano, 580 @greenhouse, 581 car, 582 @grocery shop, 583 -, 585 bottle, 586 -, 587 hammer,
  588 basket, 589 hair drier, 590 cell phone, 591 -, 592 hard disk, 593 harmonica, 594 harp, 595 harvester, 596 axe,
  597 -, 598 tv, 599 -, 601 dress, 602 -, 603 cart, 604 hourglass, 605 music player, 606 iron, 607 pumpkin, 608 -,
  609 car, 610 shirt, 611 -, 612 cart, 613 joystick, 614 dress, 615 -, 617 coat, 618 spoon, 619 lamp, 620 laptop,
  621 lawn mower, 622 -, 624 @library, 625 boat, 626 lighter, 627 car, 628 boat, 629 lipstick, 630 shoe, 631 bottle,
  632 loudspeaker, 633 -, 635 compass, 636 handbag, 637 mailbox, 638 -, 640 manhole cover, 641 -, 642 xylophone,
  643 mask, 644 -, 647 cup, 648 cabinet, 649 standing stone, 650 microphone, 651 microwave, 652 -, 654 bus, 655 -,
  656 car, 657 rocket, 658 glove, 659 bowl, 660 house, 661 car, 662 modem, 663 church, 664 tv, 665 motorcycle,
  666 bowl, 667 hat, 668 mosque, 669 -, 670 motorcycle, 671 bicycle, 672 tent, 673 mouse, 674 -, 675 truck, 676 -,
  679 necklace, 680 -, 681 laptop, 682 obelisk, 683 -, 685 gauge, 686 -, 687 organ, 688 -, 690 cart, 691 -,
  692 packet, 693 -, 695 lock, 696 brush, 697 -, 698 palace, 699 -, 700 paper roll, 701 parachute, 702 -, 703 bench,
  704 parking meter, 705 train, 706 @patio, 707 telephone, 708 -, 709 pencil case, 710 -, 711 bottle, 712 -,
  713 printer, 714 -, 715 helmet, 716 fence, 717 truck, 718 bridge, 719 piggy bank, 720 bottle, 721 pillow,
  722 sports ball, 723 -, 724 boat, 725 jug, 726 -, 727 dome, 728 bag, 729 -, 732 camera, 733 -, 734 truck, 735 -,
  736 pool table, 737 bottle, 738 potted plant, 739 -, 740 drill, 741 mat, 742 printer, 743 -, 745 projector, 746 -,
  748 handbag, 749 feather, 750 quilt, 751 car, 752 tennis racket, 753 radiator, 754 radio, 755 dish antenna,
  756 barrel, 757 truck, 758 -, 759 camera, 760 refrigerator, 761 remote, 762 @restaurant, 763 gun, 765 chair,
  766 oven, 767 -, 768 sports ball, 769 -, 770 shoe, 771 safe, 772 -, 774 shoe, 775 -, 776 saxophone, 777 -, 779 bus,
  780 boat, 781 scoreboard, 782 tv, 783 screw, 784 screwdriver, 785 -, 786 sewing machine, 787 shield, 788 @shop,
  789 -, 790 basket, 791 shopping cart, 792 shovel, 793 hat, 794 curtain, 795 skis, 796 mask, 797 sleeping bag,
  798 -, 799 door, 800 slot machine, 801 -, 802 snowmobile, 803 truck, 804 bottle, 805 sports ball, 806 sock, 807 -,
  808 hat, 809 bowl, 810 keyboard, 811 radiator, 812 rocket, 813 spatula, 814 boat, 815 spider web, 816 -, 817 car,
  818 lamp, 819 @stage, 820 train, 821 bridge, 822 drum, 823 stethoscope, 824 scarf, 825 stone wall, 826 watch,
  827 oven, 828 strainer, 829 train, 830 -, 831 couch, 832 temple, 833 boat, 834 -, 835 sundial,
  836 pair of sunglasses, 838 bottle, 839 bridge, 840 broom, 841 sweater, 842 -, 843 swing, 844 switch, 845 syringe,
  846 lamp, 847 tank, 848 radio, 849 teapot, 850 teddy bear, 851 tv, 852 sports ball, 853 house, 854 curtain, 855 -,
  856 harvester, 857 chair, 858 roof, 859 toaster, 860 @shop, 861 toilet, 862 -, 863 totem pole, 864 truck,
  865 @shop, 866 tractor, 867 truck, 868 tray, 869 coat, 870 tricycle, 871 boat, 872 tripod, 873 arch, 874 bus,
  875 trombone, 876 bathtub, 877 turnstile, 878 typewriter, 879 umbrella, 880 unicycle, 881 piano,
  882 vacuum cleaner, 883 vase, 884 -, 886 vending machine, 887 -, 888 bridge, 889 violin, 890 sports ball,
  891 waffle iron, 892 clock, 893 wallet, 894 cabinet, 895 airplane, 896 sink, 897 washing machine, 898 bottle,
  899 jug, 900 water tower, 901 jug, 902 whistle, 903 -, 905 window, 906 tie, 907 bottle, 908 airplane, 909 pan,
  910 spoon, 911 -, 912 fence, 913 boat, 915 tent, 916 -, 919 sign, 920 traffic light, 921 book, 922 -, 923 plate,
  924 -, 925 bowl, 927 cake, 928 ice cream, 930 loaf, 931 bagel, 932 pretzel, 933 sandwich, 934 hot dog, 935 -,
  936 cabbage, 937 broccoli, 938 cauliflower, 939 courgette, 940 squash, 943 cucumber, 944 artichoke, 945 pepper,
  946 flower, 947 mushroom, 948 apple, 949 strawberry, 950 orange, 951 lemon, 952 fig, 953 pineapple, 954 banana,
  955 fruit, 957 pomegranate, 958 hay bale, 959 plate of pasta, 960 -, 963 pizza, 964 pie, 965 burrito,
  966 wine glass, 967 cup, 970 @mountain landscape, 971 -, 972 @cliff, 973 @coral reef, 974 @geyser,
  975 @lakeside, 976 @coast, 977 @beach, 979 @valley, 980 @mountain landscape, 981 person, 984 @flowering field,
  985 flower, 987 corn cob, 988 nut, 989 berry, 990 nut, 991 mushroom, 998 corn cob, 999 paper roll`

const CLASSES = 1000

function runsOf(list: string, group: Kind['group']): { first: number; kind?: Kind }[] {
  return [...list.matchAll(/(\d+) (@?)([^,]+)/g)].map(([, first, mark, label]) => ({
    first: Number(first),
    ...(label !== '-' && { kind: { label: label!, group: mark ? 'place' : group } }),
  }))
}

const RUNS = [...runsOf(ANIMALS, 'animal'), ...runsOf(OTHERS, 'object')]

/** By class. */
export const KINDS = Array.from({ length: CLASSES }, (_, number) => RUNS.findLast(({ first }) => first <= number)!.kind)
