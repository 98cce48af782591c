#include "core/learners/rules/description_length.h"

#include "core/split/rule_measures.h"

namespace coppice {

double subsetBits(double all, double chosen, double probability)
{
    const double ofChosen = probability > weightTolerance ? -chosen * lg(probability) : 0;
    return probability < 1 ? ofChosen - (all - chosen) * lg(1 - probability) : ofChosen;
}

double exceptionBits(const ListTotals &totals, double falsePositiveShare)
{
    const auto &[covered, uncovered, falsePositives, falseNegatives] = totals;
    const auto atOwnRate = [](double all, double errors) {
        return all > weightTolerance ? subsetBits(all, errors, errors / all) : 0;
    };
    const double errors = falsePositives + falseNegatives;
    const double totalBits = lg(covered + uncovered + 1);
    if (covered - uncovered > weightTolerance)
        return totalBits + subsetBits(covered, falsePositives, falsePositiveShare * errors / covered) +
               atOwnRate(uncovered, falseNegatives);
    return totalBits + atOwnRate(covered, falsePositives) +
           subsetBits(uncovered, falseNegatives, (1 - falsePositiveShare) * errors / uncovered);
}

} // namespace coppice
