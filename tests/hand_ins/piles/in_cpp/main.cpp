#define BUG none
// The pile game as the exercise asks for it, with one bug or variation: -DBUG=name.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#include <unistd.h>

enum Bug {
    // Harmless.
    none,
    counts_moves,
    errors_on_stderr,
    non_triangular_returns_1,
    waits_for_enter,
    // Wrong.
    deals_one_short,
    new_pile_too_small,
    stops_early,
    count_too_large,
    fixed_seed,
    default_55,
    ignores_arguments,
    array_too_small,
    plays_non_triangular,
    accepts_two_numbers,
    two_numbers_return_1,
};

#ifndef BUG
#define BUG none
#endif
const Bug bug = BUG;

typedef std::vector<int> Piles;  // The largest pile is the first.

bool is_triangular(int cards) {
    int sum = 1;
    for (int next = 2; sum < cards; next++) sum += next;
    return sum == cards;
}

void sort_piles(Piles &piles) { std::sort(piles.rbegin(), piles.rend()); }

Piles deal(int cards) {
    Piles piles;
    for (; cards > 0; cards -= piles.back()) piles.push_back(1 + rand() % cards);
    sort_piles(piles);
    return piles;
}

Piles next_round(const Piles &piles) {
    Piles next;
    for (int pile : piles)
        if (pile > 1) next.push_back(pile - 1);
    int taken = piles.size() - (bug == new_pile_too_small);
    if (taken > 0) next.push_back(taken);
    // As an array of 30 would overflow: 496 cards end in 31 piles.
    if (bug == array_too_small && next.size() > 30) abort();
    sort_piles(next);
    return next;
}

bool is_done(const Piles &piles) {
    for (size_t i = 0; i < piles.size(); i++)
        if (piles[i] != int(piles.size() - i)) return false;
    return true;
}

void print(const Piles &piles) {
    for (size_t i = 0; i < piles.size(); i++) printf(i ? "\t%d" : "%d", piles[i]);
    printf("\n");
    fflush(stdout);
}

void play(int cards) {
    printf("number of cards: %d\n", cards);
    Piles piles = deal(cards - (bug == deals_one_short));
    print(piles);
    int rounds = 1;  // The exercise's sample counts the first position.
    for (; !is_done(piles); rounds++) {
        // A short deal has no final position, so that variant gives up.
        if (bug == deals_one_short && rounds == 2 * cards) break;
        if (!is_triangular(cards)) usleep(20000);
        piles = next_round(piles);
        if (bug == stops_early && is_done(next_round(next_round(piles)))) break;
        print(piles);
    }
    if (bug == counts_moves) rounds -= 1;
    if (bug == count_too_large) rounds += 2;
    printf("----------------------------------------------------------------\n");
    printf("Number of rounds: %d\n", rounds);
}

int main(int argc, char *argv[]) {
    srand(bug == fixed_seed ? 2400 : time(NULL));
    FILE *errors = bug == errors_on_stderr ? stderr : stdout;
    if (bug == ignores_arguments) argc = 1;
    if (argc > 2 && bug != accepts_two_numbers) {
        fprintf(errors, "Error: too many parameters.\n");
        return bug == two_numbers_return_1 ? 1 : 0;
    }
    int cards = argc > 1 ? atoi(argv[1]) : bug == default_55 ? 55 : 45;
    if (!is_triangular(cards) && bug != plays_non_triangular) {
        fprintf(errors, "Error: the number %d is not a triangular number\n", cards);
        return bug == non_triangular_returns_1 ? 1 : 0;
    }
    play(cards);
    if (bug == waits_for_enter) {
        printf("Press Enter to exit.\n");
        getchar();
    }
    return 0;
}
