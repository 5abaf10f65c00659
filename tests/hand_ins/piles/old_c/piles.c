/* C as it was written before 1999, which GCC 14 and later refuse by default. */
#include <stdio.h>
#include <sys/time.h>
#include <stdlib.h>

int piles[600], count;

is_staircase() {
    for (int pile = 0; pile < count; pile++)
        if (piles[pile] != count - pile) return 0;
    return 1;
}

larger_first(one, other) int *one, *other; { return *other - *one; }

main(argc, argv) char **argv; {
    int cards = argc > 1 ? atoi(argv[1]) : 45, left = cards, rounds = 1;
    struct timeval now;
    for (int step = 1; left > 0; step++) left -= step;
    if (argc > 2 || left < 0) {
        puts("Error: give one triangular number.");
        return 0;
    }
    gettimeofday(&now, NULL);
    srand(now.tv_usec);
    for (left = cards; left > 0; left -= piles[count++]) piles[count] = 1 + rand() % left;
    for (;; rounds++) {
        qsort(piles, count, sizeof(int), larger_first);
        while (!piles[count - 1]) count--;
        show();
        if (is_staircase()) break;
        for (int pile = 0; pile < count; pile++) piles[pile]--;
        piles[count] = count;
        count++;
    }
    printf("Number of rounds: %d\n", rounds);
    return 0;
}

show() {
    for (int pile = 0; pile < count; pile++) printf("%d ", piles[pile]);
    return puts("");
}
