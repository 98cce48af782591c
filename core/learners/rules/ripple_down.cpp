#include "core/learners/rules/ripple_down.h"

#include <algorithm>
#include <ranges>

namespace coppice {

RuleSet rippleDown(RuleDraft &draft, const Task &task,
                   const std::function<std::vector<OpenRule>(OpenRule &)> &settle)
{
    struct Waiting {
        OpenRule open;
        double progress; ///< Its share of all the work.
    };
    std::vector<Waiting> stack;
    double done = 0;
    const auto descend = [&](OpenRule &open, std::uint32_t depth, double progress) {
        std::vector<OpenRule> exceptions = settle(open);
        done += exceptions.empty() ? progress : 0;
        for (OpenRule &exception : std::views::reverse(exceptions)) {
            exception.proposal.rule.depth = depth;
            stack.push_back({std::move(exception), progress / static_cast<double>(exceptions.size())});
        }
    };

    OpenRule root{.rows = draft.rows()};
    descend(root, 0, 1);
    const LabelIndex defaultClass = root.proposal.rule.conclusion.value_or(0);
    if (!root.rows.empty())
        draft.take(Remarked{draft.say("The default class is {}. Every rule is an exception to it.",
                                      draft.className(defaultClass))});
    while (!stack.empty()) {
        task.report(std::min(done, 1.0));
        Waiting next = std::move(stack.back());
        stack.pop_back();
        descend(next.open, next.open.proposal.rule.depth + 1, next.progress);
        draft.add(std::move(next.open.proposal));
    }
    return draft.closeAndCount({.estimate = Estimate::MajorityOnly}, defaultClass);
}

} // namespace coppice
