#include "core/data/sampling.h"

namespace coppice {

void stratify(const Dataset &data, Selection &rows, std::size_t folds, std::optional<LabelIndex> oneClass)
{
    if (!data.schema().hasNominalClass())
        return;
    std::vector<Code> classes(rows.size());
    data.classColumn().ranks().withCodes([&](const auto *codes) {
        std::ranges::transform(rows, classes.begin(),
                               [codes](const WeightedRow &row) { return codes[row.row]; });
    });
    if (oneClass)
        std::ranges::transform(classes, classes.begin(),
                               [own = *oneClass + 1](Code code) { return code == own ? code : missingCode; });
    for (std::size_t grouped = 0; grouped < rows.size();) {
        const Code group = classes[grouped++];
        for (std::size_t at = grouped; at < rows.size(); ++at) {
            if (classes[at] == group) {
                std::swap(classes[at], classes[grouped]);
                std::swap(rows[at], rows[grouped]);
                ++grouped;
            }
        }
    }
    Selection dealt;
    dealt.reserve(rows.size());
    for (std::size_t fold = 0; fold < folds; ++fold)
        for (std::size_t at = fold; at < rows.size(); at += folds)
            dealt.push_back(rows[at]);
    rows = std::move(dealt);
}

Fold cutFold(RowSpan rows, std::size_t folds, std::size_t fold)
{
    const auto startOf = [&](std::size_t block) {
        const std::size_t start = block * (rows.size() / folds) + std::min(block, rows.size() % folds);
        return rows.begin() + static_cast<std::ptrdiff_t>(start);
    };
    Fold cut{.test = Selection(startOf(fold), startOf(fold + 1))};
    cut.training.reserve(rows.size() - cut.test.size());
    cut.training.insert(cut.training.end(), rows.begin(), startOf(fold));
    cut.training.insert(cut.training.end(), startOf(fold + 1), rows.end());
    return cut;
}

std::vector<Fold> innerFolds(const Dataset &data, Selection rows, std::size_t count)
{
    std::vector<Fold> folds;
    stratify(data, rows, count);
    for (std::size_t fold = 0; fold < count && rows.size() >= count; ++fold)
        folds.push_back(cutFold(rows, count, fold));
    return folds;
}

Fold holdOut(const Dataset &data, Selection rows, std::size_t folds, JavaRandom &random,
             std::optional<LabelIndex> oneClass)
{
    if (rows.size() < folds)
        return {std::move(rows)};
    shuffle(rows, random);
    stratify(data, rows, folds, oneClass);
    return cutFold(rows, folds, folds - 1);
}

} // namespace coppice
