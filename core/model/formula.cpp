#include "core/model/formula.h"

#include "core/support/overloaded.h"

#include <algorithm>
#include <array>
#include <set>

namespace coppice {

void addAnswer(const LeafModel &formula, const Dataset &data, RowIndex row, double share,
               std::span<double> answer)
{
    thread_local std::vector<double> own;
    own.resize(answer.size());
    std::visit(
        Overloaded{[&](const LinearSum &sum) { own.front() = sum.of(data, row); },
                   [&](const Logistic &logistic) {
                       std::ranges::transform(logistic.scores, own.begin(),
                                              [&](const LinearSum &score) { return score.of(data, row); });
                       softmax(own);
                   },
                   [&](const Bayes &bayes) { bayes.predict(data, std::array{WeightedRow{row, 1}}, own); }},
        formula);
    for (std::size_t i = 0; i < answer.size(); ++i)
        answer[i] += share * own[i];
}

std::vector<ColumnIndex> columnsOf(const LeafModel &formula)
{
    std::set<ColumnIndex> used;
    const auto addSum = [&](const LinearSum &sum) {
        std::ranges::copy(sum.columns(), std::inserter(used, used.end()));
    };
    std::visit(Overloaded{addSum,
                          [&](const Logistic &logistic) { std::ranges::for_each(logistic.scores, addSum); },
                          [&](const Bayes &bayes) {
                              for (const Evidence &each : bayes.evidence)
                                  used.insert(each.column);
                          }},
               formula);
    return {used.begin(), used.end()};
}

} // namespace coppice
