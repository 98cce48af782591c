#include "core/learners/model_parts.h"

#include "core/split/working.h"

namespace coppice {

std::size_t partCountOf(const Body &body)
{
    const auto *ensemble = std::get_if<Ensemble>(&body);
    if (!ensemble)
        return 1;
    std::size_t count = 0;
    for (const Member &member : ensemble->members)
        count += partCountOf(member.body);
    return count;
}

ModelPart partAt(ModelPart whole, std::size_t part, const Task &task)
{
    const std::shared_ptr<const Model> owner = whole.model;
    const Body *body = &owner->body();
    while (const auto *ensemble = std::get_if<Ensemble>(body)) {
        std::size_t member = 0;
        for (; member + 1 < ensemble->members.size() && part >= partCountOf(ensemble->members[member].body);
             ++member)
            part -= partCountOf(ensemble->members[member].body);
        const auto trainingOf = whole.spec.learner().trainingOfMember;
        if (!trainingOf)
            throw Error("A model does not fit the learner that is said to have made it.");
        MemberTraining inner = trainingOf(
            {whole.table->data, whole.table->rows, whole.spec.settings(), task, {}}, *ensemble, member);
        if (ensemble->combining == Combining::WeightedVote)
            whole.role = "its vote is " + figureText(ensemble->members[member].weight);
        if (ensemble->combining == Combining::OnePerClass)
            whole.role = inner.table.data.schema().classAttribute().label(1) + " against the rest";
        whole.hasOwnClasses = whole.hasOwnClasses || ensemble->combining == Combining::OnePerClass;
        whole.spec = std::move(inner.spec);
        whole.table = std::make_shared<const TrainingTable>(std::move(inner.table));
        body = &ensemble->members[member].body;
    }
    if (body != &owner->body())
        whole.model = std::make_shared<const Model>(
            Model(whole.table->data.schema(), {}, whole.spec.settings().text(), *body));
    return whole;
}

} // namespace coppice
