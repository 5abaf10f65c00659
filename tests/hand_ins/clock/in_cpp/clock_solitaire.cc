#define BUG none
// Clock Solitaire as the exercise asks for it, with one bug or variation: -DBUG=name.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#include <sys/time.h>
#include <unistd.h>

enum Bug {
    // Harmless.
    none,
    whole_seconds,
    appends_result,
    waits_for_enter,
    // Wrong.
    duplicate_card,
    draws_from_bottom,
    misnames_court_piles,
    lists_last_card,
    third_king,
    shifted_pile_counts,
    total_too_large,
    no_win_message,
    fixed_seed,
    aborts,
    hangs,
    prints_for_ever,
    no_result_file,
    face_up_in_file,
};

#ifndef BUG
#define BUG none
#endif
const Bug bug = BUG;

const int PILES = 13, JACK = 10, QUEEN = 11, KING = 12;
const char *const RANKS[] = {"Ace", "2", "3",  "4",    "5",     "6",   "7",
                             "8",   "9", "10", "Jack", "Queen", "King"};
const char *const SUITS[] = {"Clubs", "Diamonds", "Hearts", "Spades"};

struct Card {
    int rank, suit;
};
typedef std::vector<Card> Pile;  // The top card is the first.

Pile face_down[PILES], face_up[PILES];

unsigned seed() {
    timeval now;
    gettimeofday(&now, NULL);
    if (bug == fixed_seed) return 2011;
    if (bug == whole_seconds) return now.tv_sec;
    return now.tv_sec + now.tv_usec / 1000;
}

void deal() {
    Card deck[52];
    for (int i = 0; i < 52; i++) deck[i] = {i % PILES, i / PILES};
    if (bug == duplicate_card) deck[PILES] = deck[0];
    for (int i = 51; i > 0; i--) std::swap(deck[i], deck[rand() % (i + 1)]);
    for (int pile = 0; pile < PILES; pile++) face_down[pile].assign(deck + 4 * pile, deck + 4 * pile + 4);
}

bool winnable() {
    int taken[PILES] = {}, turned = 0;
    for (int at = KING; taken[at] < 4; turned++) at = face_down[at][taken[at]++].rank;
    return turned == 52;
}

void print_cards(const Pile &cards, size_t first) {
    for (size_t i = first; i < cards.size(); i++)
        printf("%s%s of %s", i > first ? ", " : "", RANKS[cards[i].rank], SUITS[cards[i].suit]);
    printf("\n");
}

void print_deal() {
    printf("The piles after the deal, top card first:\n");
    for (int pile = 0; pile < PILES; pile++) {
        printf("Pile %d: ", pile + 1);
        print_cards(face_down[pile], 0);
    }
    printf("\n");
    fflush(stdout);
}

Card pick_up(int pile) {
    Pile &cards = face_down[pile];
    Pile::iterator top = bug == draws_from_bottom && pile == 6 ? cards.end() - 1 : cards.begin();
    Card card = *top;
    cards.erase(top);
    return card;
}

void play() {
    const size_t last_king = bug == third_king ? 3 : 4;
    for (int at = KING; face_up[KING].size() < last_king;) {
        Card card = pick_up(at);
        int named = card.rank;
        if (bug == misnames_court_piles && (named == JACK || named == QUEEN)) named = JACK + QUEEN - named;
        printf("Picked up the %s of %s from pile %d. Placing it in pile %d.\n", RANKS[card.rank],
               SUITS[card.suit], at + 1, named + 1);
        at = card.rank;
        face_up[at].push_back(card);
        printf("  Face-up cards in pile %d: ", named + 1);
        print_cards(face_up[at], bug == lists_last_card ? face_up[at].size() - 1 : 0);
    }
    while (bug == prints_for_ever) printf("There is no card to pick up.\n");
}

int report() {
    int total = 0;
    printf("\nGame over.\n");
    for (int pile = 0; pile < PILES; pile++) {
        int counted = bug == shifted_pile_counts ? (pile + 1) % PILES : pile;
        printf("Pile %d has %zu face-down cards.\n", pile + 1, face_down[counted].size());
        total += face_down[pile].size();
    }
    printf("Total face-down cards remaining: %d\n", total + (bug == total_too_large));
    if (total > 0) printf("You lost.\n");
    if (total == 0 && bug != no_win_message) printf("You won!\n");
    return total;
}

bool save(int total) {
    FILE *file = fopen("result.txt", bug == appends_result ? "a" : "w");
    if (!file) return false;
    fprintf(file, "%d\n", bug == face_up_in_file ? 52 - total : total);
    return fclose(file) == 0;
}

int main() {
    srand(seed());
    deal();
    // Only a win shows this bug. The coin toss serves runs that all start in odd seconds.
    if (bug == no_win_message && (time(NULL) % 2 == 0 || rand() % 2 == 0))
        while (!winnable()) deal();
    print_deal();
    if (bug == aborts) abort();
    while (bug == hangs) sleep(1);

    play();
    int total = report();
    if (bug != no_result_file && !save(total)) {
        perror("result.txt");
        return 1;
    }
    if (bug == waits_for_enter) {
        printf("Press Enter to exit.\n");
        getchar();
    }
    return 0;
}
