#define BUG none
// The statistics program as the exercise asks for it, with one bug or variation: -DBUG=name.

#include <cmath>
#include <fstream>
#include <iostream>
#include <vector>

enum Bug {
    // Harmless.
    none,
    population,
    // Wrong.
    whole_mean,
    last_twice,
    variance,
};

#ifndef BUG
#define BUG none
#endif
const Bug bug = BUG;

int main(int argc, char *argv[]) {
    if (argc != 2) return 1;
    std::ifstream file(argv[1]);
    std::vector<int> values;
    for (int value; file >> value;) values.push_back(value);
    if (bug == last_twice) values.push_back(values.back());

    int sum = 0, count = values.size();
    for (int value : values) sum += value;
    double mean = bug == whole_mean ? sum / count : double(sum) / count, squares = 0;
    for (int value : values) squares += (value - mean) * (value - mean);
    double spread = squares / (bug == population ? count : count - 1);
    std::cout << "Mean: " << mean << "\n";
    std::cout << "Standard deviation: " << (bug == variance ? spread : std::sqrt(spread)) << "\n";
}
