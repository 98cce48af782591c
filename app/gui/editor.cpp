#include "app/gui/editor.h"

#include "widgets/common/notice_bar.h"

#include <QCoreApplication>

namespace coppice {
namespace {

bool canBeApplied(const RowTest &test, const Schema &schema)
{
    const auto column = schema.find(test.column);
    if (!column || std::ranges::count(comparisonsFor(schema[*column].type), test.comparison) == 0)
        return false;
    try {
        return schema[*column].hasLabels() || conditionOf(test, schema).column == *column;
    } catch (const Error &) {
        return false;
    }
}

} // namespace

bool isSmall(const Dataset &data)
{
    return std::size_t{data.rowCount()} * data.columnCount() <= 50'000;
}

void Editor::apply(const Edit &edit, const std::function<Dataset(const Dataset &, const Task &)> &change)
{
    prepare(edit, change, [this, edit](const Dataset &changed) {
        commit(edit.name, changed);
        if (edit.then)
            edit.then();
    });
}

void Editor::start(const Edit &edit,
                   const std::function<std::function<void()>(const Dataset &, const Task &)> &work)
{
    const auto tell = [this](const QString &message) {
        if (!message.isEmpty())
            m_errors.setNotices({{message}});
    };
    if (m_jobs.isRunning(lane)) {
        tell(QCoreApplication::translate(
            "coppice::Editor", "That was not done, because the edit before it is still being made."));
        return;
    }
    const auto fail = edit.onFailure ? edit.onFailure : [tell](const std::exception_ptr &failure) {
        tell(messageOf(failure));
    };
    const Dataset data = m_workspace.data();
    m_errors.setNotices({});
    if (edit.reach == Edit::Reach::WholeColumns && !isSmall(data)) {
        m_jobs.run(
            {lane, edit.name, fail}, [=](const Task &task) { return work(data, task); },
            [this, data](const std::function<void()> &deliver) {
                if (data.isSameVersion(m_workspace.data()))
                    deliver();
            });
        return;
    }
    std::function<void()> deliver;
    try {
        deliver = work(data, {});
    } catch (...) {
        fail(std::current_exception());
        return;
    }
    deliver();
}

void Editor::commit(const QString &name, const Dataset &data, std::optional<TableOrigin> origin)
{
    TableState table = m_workspace.table();
    if (data.isSameVersion(table.data))
        return;
    const Schema &schema = data.schema();
    for (FilterSpec &filter : table.filters)
        for (const Attribute &before : table.data.schema().attributes)
            if (const auto column = origin ? std::nullopt : schema.find(before.id);
                column && schema[*column].name != before.name)
                filter.settings().renameColumn(before.name, schema[*column].name);
    std::erase_if(table.rowTests, [&](const RowTest &test) { return !canBeApplied(test, schema); });
    table.data = data;
    table.origin.isExact = false;
    if (origin)
        table.origin = *std::move(origin);
    m_workspace.commit(name, std::move(table));
}

} // namespace coppice
