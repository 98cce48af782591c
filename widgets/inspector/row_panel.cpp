#include "widgets/inspector/row_panel.h"

#include "core/edits/cell_edits.h"
#include "core/edits/row_edits.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/sheet.h"
#include "widgets/inspector/class_breakdown.h"
#include "widgets/options/option_form.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QSplitter>
#include <QVBoxLayout>

#include <algorithm>
#include <array>

namespace coppice {

RowPanel::RowPanel(QWidget *parent)
    : QStackedWidget(parent),
      m_number(named(new QSpinBox, "triedRow", tr("Start from row"))),
      m_verdict(makeLabel(TextRole::Title, {}, "rowVerdict")),
      m_actual(makeLabel(TextRole::Muted, {}, "rowActual")),
      m_probabilities(named(new ClassBreakdown, "rowProbabilities", tr("Probabilities"))),
      m_reason(makeLabel(TextRole::Plain, {}, "rowReason")),
      m_working(new Sheet("rowWorking", tr("The arithmetic"))),
      m_fault(makeLabel(TextRole::Heading, {}, "rowFault"))
{
    named(this, "rowPanel", tr("Try a row"));
    m_number->setPrefix(tr("Start from row") + " ");
    m_working->setMostLines(12);
    m_working->hide();
    m_fault->hide();
    auto *fields = new QWidget;
    m_form = makeCompactForm(fields);
    // The verdict stays in view while the values scroll.
    auto *top = new QWidget;
    auto *heading = new QVBoxLayout(top);
    heading->setContentsMargins(10, 8, 10, 2);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_number, m_verdict, m_actual, m_probabilities})
        heading->addWidget(widget);
    auto *halves = new QSplitter(Qt::Vertical);
    halves->addWidget(makeSide({m_fault, fields}));
    halves->addWidget(makeSide({makeLabel(TextRole::Heading, tr("Why")), m_reason, m_working}));
    halves->setSizes({5500, 4500});
    auto *content = new QWidget;
    stackTightly(content, {top, halves}, halves);
    addWidget(makeHint(tr("Learn a model, and then try any row on it here.")));
    addWidget(content);
    setFocusProxy(m_number);
    connect(m_number, &QSpinBox::valueChanged, this, &RowPanel::loadRow);
}

void RowPanel::showHint()
{
    setCurrentIndex(0);
}

void RowPanel::setTable(const Dataset &table, const std::vector<ColumnIndex> &columns)
{
    constexpr std::size_t mostFields = 80;
    const bool keepsRow = table.isSameVersion(m_table);
    m_table = table;
    m_fields.clear();
    while (m_form->rowCount() > 0)
        m_form->removeRow(0);
    const QSignalBlocker quiet(m_number);
    m_number->setRange(1, static_cast<int>(table.rowCount()));
    if (!keepsRow) {
        m_row =
            tableOfRows(m_table, std::array{WeightedRow{static_cast<RowIndex>(m_number->value() - 1), 1}});
        m_isChanged = false;
    }
    for (const ColumnIndex column : std::span(columns).first(std::min(columns.size(), mostFields))) {
        const QString name = oneLine(table.schema()[column].name);
        QWidget *field = m_fields[column] = named(makeField(column), "value-" + name, name);
        addCompactRow(m_form, {}, field);
        QLabel *label = makeLabel(TextRole::Plain, fontMetrics().elidedText(name, Qt::ElideRight, 120));
        label->setWordWrap(false);
        label->setToolTip(plainTip(name));
        m_form->setWidget(m_form->rowCount() - 1, QFormLayout::LabelRole, label);
    }
    if (columns.size() > mostFields)
        m_form->addRow(
            makeLabel(TextRole::Muted,
                      tr("%1 more columns keep the row's own values.").arg(columns.size() - mostFields)));
    setCurrentIndex(1);
    emit rowChanged();
}

QWidget *RowPanel::makeField(ColumnIndex column)
{
    constexpr std::size_t mostLabelsListed = 300;
    const Attribute &attribute = m_table.schema()[column];
    const double cell = m_row.cell(0, column);
    if (attribute.hasLabels() && attribute.labels.size() <= mostLabelsListed) {
        auto *list = new QComboBox;
        list->addItem(tr("(missing)"));
        for (const std::string &label : textsOf(attribute.labels))
            list->addItem(oneLine(label), toQt(label));
        list->setCurrentIndex(isMissing(cell) ? 0 : static_cast<int>(cell) + 1);
        connect(list, &QComboBox::currentIndexChanged, this,
                [this, column, list] { enter(column, list->currentData().toString()); });
        return list;
    }
    auto *line = new QLineEdit(toQt(attribute.textOf(cell)));
    line->setPlaceholderText(tr("missing"));
    connect(line, &QLineEdit::textEdited, this, [this, column](const QString &text) { enter(column, text); });
    return line;
}

void RowPanel::pickRow(RowIndex row)
{
    const QSignalBlocker quiet(m_number);
    m_number->setValue(static_cast<int>(row) + 1);
    loadRow();
}

void RowPanel::loadRow()
{
    m_row = tableOfRows(m_table, std::array{WeightedRow{static_cast<RowIndex>(m_number->value() - 1), 1}});
    m_isChanged = false;
    m_fault->hide();
    for (const auto &[column, field] : m_fields) {
        const QSignalBlocker quiet(field);
        const double cell = m_row.cell(0, column);
        if (auto *list = qobject_cast<QComboBox *>(field))
            list->setCurrentIndex(isMissing(cell) ? 0 : static_cast<int>(cell) + 1);
        else
            qobject_cast<QLineEdit *>(field)->setText(toQt(m_row.cellText(0, column)));
    }
    emit rowChanged();
}

void RowPanel::enter(ColumnIndex column, const QString &text)
{
    try {
        const std::string entry = text.toStdString();
        m_row = withEntries(
            m_row, {{0}, {column}}, [&](std::size_t, std::size_t) { return std::string_view(entry); },
            NewLabels::Refuse);
        m_isChanged = true;
        m_fault->hide();
        emit rowChanged();
    } catch (const Error &error) {
        m_fault->setText(toQt(error.what()));
        m_fault->show();
    }
}

QString RowPanel::rowName() const
{
    return m_isChanged ? tr("This row") : tr("Row %1").arg(m_number->value());
}

void RowPanel::showExplanation(const Explanation &told, const Schema &schema, bool showsTable)
{
    m_verdict->setText(isMissing(told.prediction)
                           ? tr("No answer")
                           : tr("Predicts %1").arg(oneLine(predictionText(told.prediction, schema))));
    m_actual->setText(
        m_isChanged
            ? tr("For the values below")
            : tr("In the table it is %1").arg(oneLine(predictionText(m_row.classColumn()[0], schema))));
    const ClassCounts shares(told.answer);
    m_probabilities->setCounts(schema.hasNominalClass() && shares.total() > 0 ? &shares : nullptr,
                               schema.classAttribute(), false);
    m_reason->setText(toQt(told.text).left(3000).replace("; ", "\n").replace("<=", "≤").replace(">=", "≥"));
    m_working->setLines(showsTable ? told.table : std::vector<TextRow>());
}

} // namespace coppice
