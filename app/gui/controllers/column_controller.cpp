#include "app/gui/controllers/column_controller.h"

#include "core/edits/column_edits.h"
#include "core/edits/label_edits.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/data/data_page.h"
#include "widgets/data/formula_dialog.h"
#include "widgets/data/grid_view.h"
#include "widgets/data/labels_dialog.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace coppice {
namespace {

bool agreesToLoseCells(const Retyped &retyped, QWidget *window)
{
    const QString title = ColumnController::tr("Change the Type");
    QMessageBox question(
        QMessageBox::Warning, title,
        ColumnController::tr("%1 cannot be read as that type, such as %2, and will become missing.")
            .arg(toQt(counted(retyped.lostCells, "cell")), toQt(inQuotes(retyped.lostExample))),
        QMessageBox::Cancel, window);
    question.setTextFormat(Qt::PlainText);
    const QAbstractButton *proceed = question.addButton(title, QMessageBox::AcceptRole);
    question.exec();
    return question.clickedButton() == proceed;
}

Dataset withClassAsMeant(const Dataset &data, ColumnIndex column)
{
    Dataset::Parts parts = data.withClass(column).parts();
    if (parts.schema[column].type == ColumnType::Numeric && holdsFewWholeNumbers(parts.columns[column]))
        turnIntoLabels(parts, column, LabelOrder::FirstAppearance);
    return Dataset(std::move(parts));
}

/// A reader types the class by other rules than the other columns, so both classes' types are spelled out
/// wherever those rules could matter.
TableOrigin originWithClass(TableOrigin origin, const Schema &before, const Schema &after)
{
    origin.reading.className = after.classAttribute().name;
    const Attribute &old = before.classAttribute();
    if (old.type == ColumnType::Nominal && !old.labels.empty() &&
        (old.labels.size() >= 20 || old.label(0).find_first_not_of("-0123456789") == std::string::npos))
        origin.reading.types[old.name] = old.type;
    if (after.classAttribute().type != before[after.classColumn].type)
        origin.reading.types[after.classAttribute().name] = after.classAttribute().type;
    return origin;
}

} // namespace

ColumnController::ColumnController(const WindowParts &parts) : Controller(parts)
{
    createActions();
    const GridView *grid = m_bench.dataPage->grid;
    grid->horizontalHeader()->addActions(m_actions);
    grid->horizontalHeader()->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(grid->horizontalHeader(), &QHeaderView::sectionDoubleClicked, this,
            &ColumnController::startRenaming);
    connect(grid, &GridView::columnDragged, this, &ColumnController::move);
    connect(&m_workspace, &Workspace::tableChanged, this, &ColumnController::showClass);
    connect(m_bench.classChoice, &QComboBox::activated, this, &ColumnController::chooseClass);

    const ColumnPanel *panel = m_bench.columnPanel;
    connect(panel, &ColumnPanel::renameRequested, this, &ColumnController::rename);
    connect(panel, &ColumnPanel::retypeRequested, this, &ColumnController::retype);
    connect(panel, &ColumnPanel::ignoreRequested, this,
            [this](bool ignored) { setIgnored({currentColumn()}, ignored); });
    connect(panel, &ColumnPanel::labelsRequested, this, &ColumnController::editLabels);
}

void ColumnController::add(const ActionText &text, const std::function<void()> &act)
{
    m_actions << makeAction(this, text, [this, act] {
        if (canEditGrid())
            act();
    });
    enableWithGrid(m_actions.last());
}

void ColumnController::createActions()
{
    const auto selected = [this] { return m_bench.dataPage->grid->selectedBlock().columns; };
    add({"renameColumn", tr("&Rename"), tr("Shift+F2")}, [this] { startRenaming(); });
    auto *types = new QMenu(tr("Change the &Type"), &m_bench);
    const std::vector<std::pair<QString, TypeChoice>> choices{
        {tr("&Numeric"), {ColumnType::Numeric}},
        {tr("N&ominal"), {ColumnType::Nominal}},
        {tr("Date, &Day First"), {ColumnType::Date}},
        {tr("Date, &Month First"), {ColumnType::Date, DateOrder::MonthFirst}},
        {tr("&Text"), {ColumnType::Text}}};
    for (const auto &entry : choices)
        types->addAction(entry.first, this, [this, choice = entry.second] { retype(choice); });
    m_actions << types->menuAction();
    enableWithGrid(types->menuAction());
    add({"editLabels", tr("Edit the &Labels…")}, [this] { editLabels(); });
    add({"makeClass", tr("Make It the &Class")}, [this] { chooseClass(currentColumn()); });
    add({"ignoreColumns", tr("I&gnore, or Use Again")},
        [this, selected] { setIgnored(selected(), !m_workspace.data().schema()[currentColumn()].ignored); });
    m_actions << makeSeparator(this);
    add({"moveColumnLeft", tr("Move L&eft"), tr("Alt+Shift+Left")},
        [this] { move(currentColumn(), std::max(currentColumn(), 1U) - 1); });
    add({"moveColumnRight", tr("Move Rig&ht"), tr("Alt+Shift+Right")}, [this] {
        move(currentColumn(), std::min(currentColumn() + 1, m_workspace.data().columnCount() - 1));
    });
    m_actions << makeSeparator(this);
    add({"insertColumn", tr("&Insert a Column Before"), tr("Ctrl+Shift+I")},
        [this] { insert(currentColumn()); });
    add({"appendColumn", tr("Insert a Column &After")}, [this] { insert(currentColumn() + 1); });
    add({"addComputedColumn", tr("Add a Co&mputed Column…"), {}, "formula"}, [this] { addComputed(); });
    add({"deleteColumns", tr("&Delete the Selected Columns")}, [this, selected] {
        m_editor.apply({tr("Delete Columns"), Edit::Reach::FewCells,
                        [this, column = currentColumn()] { goToColumn(column); }},
                       [columns = selected()](const Dataset &data, const Task &) {
                           return withoutColumns(data, columns);
                       });
    });
}

void ColumnController::showClass()
{
    refill(m_bench.classChoice, namesOf(m_workspace.data().schema()));
    m_bench.classChoice->setCurrentIndex(static_cast<int>(m_workspace.data().schema().classColumn));
}

void ColumnController::chooseClass(ColumnIndex column)
{
    showClass();
    if (column == m_workspace.data().schema().classColumn)
        return;
    if (!m_lastChoice.after.isSameVersion(m_workspace.data()))
        m_lastChoice = {m_workspace.data(), m_workspace.table().origin};

    m_editor.prepare(
        {tr("Choose the Class"), Edit::Reach::WholeColumns},
        [column, data = m_lastChoice.before](const Dataset &, const Task &) {
            return column == data.schema().classColumn ? data : withClassAsMeant(data, column);
        },
        [this, column](const Dataset &changed) {
            const Schema before = m_lastChoice.before.schema();
            m_lastChoice.after = changed;
            m_editor.commit(tr("Choose the Class"), changed,
                            originWithClass(m_lastChoice.origin, before, changed.schema()));
            if (before[column].type == ColumnType::Numeric && changed.schema().hasNominalClass())
                mention(tr("%1 has only a few whole numbers, so they are now labels. To predict them as "
                           "amounts, change its type back.")
                            .arg(oneLine(before[column].name)));
        });
}

void ColumnController::setIgnored(const std::vector<ColumnIndex> &columns, bool ignored)
{
    const QString name = ignored ? tr("Ignore Columns") : tr("Use Columns");
    m_editor.prepare(
        {name}, [=](const Dataset &data, const Task &) { return withColumnsIgnored(data, columns, ignored); },
        [=, this](const Dataset &changed) {
            TableOrigin origin = m_workspace.table().origin;
            origin.isExact = origin.isExact && ignored;
            for (const ColumnIndex column : origin.isExact ? columns : std::vector<ColumnIndex>())
                origin.reading.ignored.push_back(changed.schema()[column].name);
            m_editor.commit(name, changed, origin);
        });
}

void ColumnController::insert(ColumnIndex at)
{
    const auto then = [this, at] {
        goToColumn(at);
        startRenaming();
    };
    m_editor.apply({tr("Insert a Column"), Edit::Reach::FewCells, then},
                   [at, stem = tr("new column").toStdString()](const Dataset &data, const Task &) {
                       return withColumnInserted(
                           data, at, {.name = unusedName(data.schema(), stem), .type = ColumnType::Nominal});
                   });
}

void ColumnController::addComputed()
{
    constexpr RowIndex previewRows = 200;
    const Dataset before = m_workspace.data();
    FormulaDialog dialog(before.schema(), m_bench.window());
    connect(&dialog, &FormulaDialog::changed, this, [&] {
        dialog.showFault({});
        m_jobs.run(
            {"formula",
             {},
             [&dialog](const std::exception_ptr &failure) { dialog.showFault(messageOf(failure)); }},
            [before, name = dialog.name(), formula = dialog.formula()](const Task &task) {
                withColumnInserted(before, 0, {.name = name});
                return computeColumn(before, formula, std::min(before.rowCount(), RowIndex{previewRows}),
                                     task);
            },
            [&dialog](const ComputedColumn &firstRows) { dialog.showPreview(firstRows); });
    });
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    m_jobs.cancel("formula");
    if (!isAccepted)
        return;
    // Before a class that is last, which other programs expect to stay there.
    const ColumnIndex at =
        before.columnCount() - (before.schema().classColumn + 1 == before.columnCount() ? 1 : 0);
    m_editor.apply(
        {tr("Add a Computed Column"), Edit::Reach::WholeColumns, [this, at] { goToColumn(at); }},
        [at, name = dialog.name(), formula = dialog.formula()](const Dataset &data, const Task &task) {
            ComputedColumn computed = computeColumn(data, formula, data.rowCount(), task);
            computed.attribute.name = name;
            return withColumnInserted(data, std::min(at, data.columnCount()), computed.attribute,
                                      computed.cells);
        });
}

void ColumnController::move(ColumnIndex from, ColumnIndex to)
{
    if (std::max(from, to) < m_workspace.data().columnCount() && canEditGrid())
        m_editor.apply({tr("Move a Column"), Edit::Reach::FewCells, [this, to] { goToColumn(to); }},
                       [=](const Dataset &data, const Task &) { return withColumnMoved(data, from, to); });
}

void ColumnController::startRenaming()
{
    m_bench.inspectorDock->show();
    m_bench.columnPanel->startRenaming();
}

void ColumnController::rename(const QString &name)
{
    const auto column = m_workspace.data().schema().find(m_bench.columnPanel->shownColumn());
    if (column && canEditGrid())
        m_editor.apply({tr("Rename a Column")}, [column = *column, name](const Dataset &data, const Task &) {
            return withColumnRenamed(data, column, name.toStdString());
        });
}

void ColumnController::retype(TypeChoice choice)
{
    if (!canEditGrid())
        return;
    m_editor.prepare(
        {tr("Change the Type"), Edit::Reach::WholeColumns},
        [column = currentColumn(), choice](const Dataset &data, const Task &) {
            return withColumnRetyped(data, column, choice.type, choice.order);
        },
        [this, before = m_workspace.data()](const Retyped &retyped) {
            if ((retyped.lostCells == 0 || agreesToLoseCells(retyped, m_bench.window())) &&
                before.isSameVersion(m_workspace.data()))
                m_editor.commit(tr("Change the Type"), retyped.data);
        });
}

void ColumnController::editLabels()
{
    const Dataset before = m_workspace.data();
    const ColumnIndex column = currentColumn();
    const Attribute &attribute = before.schema()[column];
    if (attribute.type != ColumnType::Nominal) {
        m_errors.setNotices({{tr("Only a nominal column has labels. Change the type of %1 first.")
                                  .arg(toQt(inQuotes(attribute.name)))}});
        return;
    }
    LabelsDialog dialog(attribute, before.column(column).countLabels(attribute.labels.size()),
                        m_bench.window());
    if (dialog.exec() == QDialog::Accepted && before.isSameVersion(m_workspace.data()) &&
        dialog.plan() != presentLabels(attribute))
        m_editor.apply({tr("Edit the Labels"), Edit::Reach::WholeColumns},
                       [column, plan = dialog.plan()](const Dataset &data, const Task &) {
                           return withLabels(data, column, plan);
                       });
}

} // namespace coppice
