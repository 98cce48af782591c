#include "widgets/data/labels_dialog.h"

#include "core/support/text.h"
#include "widgets/common/labels.h"

#include <QBoxLayout>
#include <QCollator>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QInputDialog>
#include <QPushButton>
#include <QTableView>

#include <numeric>

namespace coppice {
namespace {

std::vector<std::string> groupsIn(const QString &path)
{
    std::vector<std::string> groups;
    for (const QString &group : path.split('/'))
        if (!group.trimmed().isEmpty())
            groups.push_back(group.trimmed().toStdString());
    return groups;
}

} // namespace

class PlannedLabelsModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Text, Rows, Groups };

    PlannedLabelsModel(const Attribute &attribute, std::vector<std::size_t> counts, QObject *parent)
        : QAbstractTableModel(parent), m_plan(presentLabels(attribute)), m_counts(std::move(counts))
    {
    }

    const std::vector<PlannedLabel> &plan() const { return m_plan; }

    void change(const std::function<void(std::vector<PlannedLabel> &)> &edit)
    {
        beginResetModel();
        edit(m_plan);
        endResetModel();
    }

    std::size_t rowsLeftWithoutLabel() const
    {
        std::size_t rows = std::accumulate(m_counts.begin(), m_counts.end(), std::size_t{0});
        for (const PlannedLabel &label : m_plan)
            rows -= rowsOf(label);
        return rows;
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_plan.size());
    }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : 3; }
    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.column() != Rows);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole || orientation == Qt::Vertical)
            return {};
        return QStringList{LabelsDialog::tr("Label"), LabelsDialog::tr("Rows"),
                           LabelsDialog::tr("Belongs to")}
            .value(section);
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const PlannedLabel &label = m_plan[index.row()];
        if (role == Qt::TextAlignmentRole && index.column() == Rows)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role != Qt::DisplayRole && role != Qt::EditRole)
            return {};
        if (index.column() != Groups)
            return index.column() == Text ? toQt(label.text) : countText(static_cast<double>(rowsOf(label)));
        QStringList groups;
        for (const std::string &group : label.groups)
            groups << toQt(group);
        return groups.join(" / ");
    }

    bool setData(const QModelIndex &index, const QVariant &value, int /*role*/) override
    {
        const QString text = value.toString().trimmed();
        if (index.column() == Groups)
            m_plan[index.row()].groups = groupsIn(text);
        else if (!text.isEmpty() && text != "?")
            m_plan[index.row()].text = text.toStdString();
        emit dataChanged(index, index);
        return true;
    }

private:
    std::size_t rowsOf(const PlannedLabel &label) const
    {
        std::size_t rows = 0;
        for (const LabelIndex source : label.sources)
            rows += m_counts[source];
        return rows;
    }

    std::vector<PlannedLabel> m_plan;
    std::vector<std::size_t> m_counts;
};

LabelsDialog::LabelsDialog(const Attribute &attribute, std::vector<std::size_t> counts, QWidget *parent)
    : QDialog(parent),
      m_model(new PlannedLabelsModel(attribute, std::move(counts), this)),
      m_table(named(new QTableView, "labelsTable", tr("Labels"))),
      m_losses(makeLabel(TextRole::Heading, {}, "labelLosses"))
{
    setWindowTitle(tr("Labels of %1").arg(oneLine(attribute.name)));
    resize(620, 440);
    m_table->setModel(m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setTabKeyNavigation(false);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->setColumnWidth(PlannedLabelsModel::Text, 210);
    m_table->setColumnWidth(PlannedLabelsModel::Rows, 76);

    auto *tools = new QVBoxLayout;
    const auto addTool = [&](const char *name, const QString &text, const std::function<void()> &act) {
        auto *button = named(new QPushButton(text), name, QString(text).remove('&'));
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        tools->addWidget(button);
    };
    addTool("addLabel", tr("&Add"), [this] { add(); });
    addTool("mergeLabels", tr("&Merge"), [this] { merge(); });
    addTool("removeLabels", tr("&Remove"), [this] { remove(); });
    addTool("groupLabels", tr("&Group…"), [this] { group(); });
    tools->addSpacing(10);
    addTool("moveLabelsUp", tr("Move &Up"), [this] { move(-1); });
    addTool("moveLabelsDown", tr("Move &Down"), [this] { move(1); });
    addTool("sortLabels", tr("&Sort"), [this] { sort(); });
    tools->addStretch();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QGridLayout(this);
    layout->addWidget(
        makeLabel(TextRole::Muted, tr("Type over a label to rename it; two with one name are merged. For a "
                                      "hierarchy, say what a label "
                                      "belongs to, from the widest group down: bird / songbird.")),
        0, 0, 1, 2);
    layout->addWidget(m_table, 1, 0);
    layout->addLayout(tools, 1, 1);
    layout->addWidget(m_losses, 2, 0, 1, 2);
    layout->addWidget(buttons, 3, 0, 1, 2);
    m_losses->hide();
}

std::vector<PlannedLabel> LabelsDialog::plan() const
{
    return m_model->plan();
}

std::vector<int> LabelsDialog::selectedRows() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange &range : m_table->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

void LabelsDialog::change(const std::function<void(std::vector<PlannedLabel> &)> &edit,
                          const std::vector<int> &thenSelected)
{
    m_model->change(edit);
    QItemSelection selection;
    for (const int row : thenSelected)
        selection.select(m_model->index(row, 0), m_model->index(row, PlannedLabelsModel::Groups));
    if (!thenSelected.empty())
        m_table->setCurrentIndex(m_model->index(thenSelected.front(), 0));
    m_table->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    const std::size_t lost = m_model->rowsLeftWithoutLabel();
    m_losses->setText(tr("%1 will become missing.").arg(toQt(counted(lost, "cell"))));
    m_losses->setVisible(lost > 0);
}

void LabelsDialog::add()
{
    change([](auto &plan) { plan.push_back({tr("label %1").arg(plan.size() + 1).toStdString()}); },
           {static_cast<int>(m_model->plan().size())});
    m_table->edit(m_table->currentIndex());
}

void LabelsDialog::merge()
{
    const std::vector<int> rows = selectedRows();
    if (rows.size() < 2)
        return;
    change(
        [&](auto &plan) {
            for (auto row = rows.rbegin(); *row != rows.front(); ++row) {
                std::ranges::copy(plan[*row].sources, std::back_inserter(plan[rows.front()].sources));
                plan.erase(plan.begin() + *row);
            }
        },
        {rows.front()});
}

void LabelsDialog::remove()
{
    int row = 0;
    change(
        [&, rows = selectedRows()](auto &plan) {
            std::erase_if(plan,
                          [&](const PlannedLabel &) { return std::ranges::binary_search(rows, row++); });
        },
        {});
}

void LabelsDialog::move(int step)
{
    std::vector<int> rows = selectedRows();
    if (rows.empty() || rows.front() + step < 0 || rows.back() + step >= std::ssize(m_model->plan()))
        return;
    if (step > 0)
        std::ranges::reverse(rows);
    std::vector<int> moved = rows;
    for (int &row : moved)
        row += step;
    change(
        [&](auto &plan) {
            for (const int row : rows)
                std::swap(plan[row], plan[row + step]);
        },
        moved);
}

void LabelsDialog::sort()
{
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    change(
        [&](auto &plan) {
            std::ranges::stable_sort(plan, collator,
                                     [](const PlannedLabel &label) { return toQt(label.text); });
        },
        {});
}

void LabelsDialog::group()
{
    const std::vector<int> rows = selectedRows();
    if (rows.empty())
        return;
    bool isGiven = false;
    const QString path = QInputDialog::getText(
        this, tr("Group the Labels"), tr("The selected labels belong to:"), QLineEdit::Normal,
        m_model->index(rows.front(), PlannedLabelsModel::Groups).data().toString(), &isGiven);
    for (const int row : isGiven ? rows : std::vector<int>())
        m_model->setData(m_model->index(row, PlannedLabelsModel::Groups), path, Qt::EditRole);
}

} // namespace coppice
