#include "core/classroom/pseudocode.h"

#include <algorithm>
#include <set>

namespace coppice {

std::vector<CodeLine> pseudocodeOf(const Replay &replay)
{
    using enum Cue;
    if (replay.scopeAt(0).phase == Phase::Testing)
        return {{Cover, 0, "take all the rows"},
                {Remark, 0, "deal them into folds; test each on a model of the others"},
                {Finish, 0, "learn the final model from all the rows"}};
    std::vector<CodeLine> lines{{Grow, 0, "grow(rows):"},
                                {Stop, 1, "if no split is needed or helps, make a leaf"},
                                {Consider, 1, "score each attribute's best split"},
                                {Split, 1, "split on the best; grow(each branch's rows)"},
                                {Refit, 0, "weigh up how far to prune"},
                                {Collapse, 0, "collapse subtrees that save no errors"},
                                {Prune, 0, "for each subtree, from the leaves up:"},
                                {Weigh, 1, "prune it if something simpler does as well"},
                                {Cover, 0, "while rows are left to cover:"},
                                {Feed, 1, "take the next row"},
                                {Remark, 1, "weigh up the choices"},
                                {BuildPartialTree, 1, "grow a partial tree, and take its heaviest leaf"},
                                {StartRule, 1, "start a rule"},
                                {AddTerm, 2, "add the best condition, while one helps"},
                                {Shorten, 2, "drop the last ones, while that helps"},
                                {AddRule, 1, "keep the rule, and remove its rows"},
                                {Revise, 1, "revise a rule"},
                                {Remove, 1, "remove a rule that does not pay"},
                                {Reorder, 0, "put the rules in order"},
                                {Close, 0, "say what happens when no rule fires"},
                                {Count, 0, "for sets of 1, 2, 3… items:"},
                                {CountLevel, 1, "join the last level's sets, prune, and count"},
                                {Associate, 0, "divide each frequent set into rules"},
                                {Finish, 0, "return the model"}};
    std::set<Cue> taken;
    for (std::size_t moment = 0; moment < replay.size(); ++moment)
        taken.insert(replay.cueAt(moment));
    if (taken.contains(Count))
        taken.erase(Remark);
    std::erase_if(lines, [&](const CodeLine &line) { return !taken.contains(line.cue); });
    const auto &own = replay.recording().spec.learner().pseudocode;
    for (CodeLine &line : lines)
        if (own.contains(line.cue))
            line.text = own.at(line.cue);
    // A learner that words its leaves itself makes them last.
    if (own.contains(Stop) && taken.contains(Split))
        std::rotate(lines.begin() + 1, lines.begin() + 2, lines.begin() + 4);
    return lines;
}

} // namespace coppice
