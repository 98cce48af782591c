#include "widgets/rules/condition_editor.h"

#include "core/edits/cell_edits.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QSignalBlocker>
#include <QString>
#include <QVariant>
#include <QVariantList>

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr int membersRole = Qt::UserRole;

QString entryOf(const Bound &bound, bool isUpper, const Attribute &attribute)
{
    return toQt(thresholdText(bound.threshold, bound.inclusive == isUpper ? TiesGo::Below : TiesGo::Above,
                              attribute));
}

} // namespace

ConditionEditor::ConditionEditor(QWidget *parent)
    : QWidget(parent),
      m_column(makeNarrowChoice("conditionColumn", tr("Attribute"), 6)),
      m_form(makeNarrowChoice("conditionForm", tr("Comparison"), 6)),
      m_value(named(new QLineEdit, "conditionValue", tr("Value"))),
      m_upTo(named(new QLineEdit, "conditionUpTo", tr("Upper end"))),
      m_labels(named(new QListWidget, "conditionLabels", tr("Labels")))
{
    m_labels->setUniformItemSizes(true);
    m_labels->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_upTo->setPlaceholderText(tr("up to"));
    auto *values = new QHBoxLayout;
    values->addWidget(m_value);
    values->addWidget(m_upTo);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_column, 0, 0);
    layout->addWidget(m_form, 0, 1);
    layout->addLayout(values, 1, 0, 1, 2);
    layout->addWidget(m_labels, 2, 0, 1, 2);
    layout->setColumnStretch(0, 3);
    layout->setColumnStretch(1, 2);
    setFocusProxy(m_column);
    connect(m_column, &QComboBox::currentIndexChanged, this, &ConditionEditor::offerForms);
    connect(m_form, &QComboBox::currentIndexChanged, this, &ConditionEditor::showFields);
    connect(m_labels, &QListWidget::itemChanged, this, &ConditionEditor::tickGroup);
}

const Attribute &ConditionEditor::attribute() const
{
    return m_schema[m_column->currentData().toUInt()];
}

ConditionEditor::Form ConditionEditor::form() const
{
    return static_cast<Form>(m_form->currentData().toInt());
}

void ConditionEditor::edit(const Schema &schema, const Condition *start)
{
    m_schema = schema;
    {
        const QSignalBlocker quiet(m_column);
        const QVariant before = m_column->currentData();
        m_column->clear();
        for (const ColumnIndex column : schema.predictors())
            m_column->addItem(oneLine(schema[column].name), column);
        m_column->setCurrentIndex(std::max(m_column->findData(start ? QVariant(start->column) : before), 0));
    }
    offerForms();
    if (start && !start->spansColumns())
        load(*start);
}

void ConditionEditor::offerForms()
{
    using enum Form;
    const std::array names{tr("is"),     tr("is not"),  QString("≤"),  QString("<"),     QString(">"),
                           QString("≥"), tr("between"), tr("outside"), tr("is missing"), tr("is known")};
    const std::vector<Form> offered =
        attribute().hasLabels()
            ? std::vector{Is, IsNot, Missing, NotMissing}
            : std::vector{AtMost, Below, Above, AtLeast, Between, Outside, Is, IsNot, Missing, NotMissing};
    m_form->clear();
    for (const Form each : offered)
        m_form->addItem(names.at(static_cast<std::size_t>(each)), static_cast<int>(each));
    m_loaded = {};
    m_value->clear();
    m_upTo->clear();
    m_value->setPlaceholderText(attribute().type == ColumnType::Date ? tr("a date, such as 2024-03-31")
                                                                     : tr("a number"));
    offerLabels();
    showFields();
}

void ConditionEditor::offerLabels()
{
    constexpr int mostInView = 6;
    const QSignalBlocker quiet(m_labels);
    m_labels->clear();
    const auto add = [this](const QString &text) {
        auto *item = new QListWidgetItem(text, m_labels);
        item->setCheckState(Qt::Unchecked);
        return item;
    };
    attribute().labels.forEach([&](const Label &label) { add(oneLine(label.text)); });
    for (const auto &[path, members] : attribute().groups())
        add(tr("all of %1").arg(oneLine(path.back())))
            ->setData(membersRole, QVariantList(members.begin(), members.end()));
    m_labels->setFixedHeight(std::min(m_labels->count(), mostInView) *
                                 std::max(m_labels->sizeHintForRow(0), 0) +
                             2 * m_labels->frameWidth() + 4);
}

void ConditionEditor::tickGroup(const QListWidgetItem *item)
{
    for (const QVariant &member : item->data(membersRole).toList())
        m_labels->item(member.toInt())->setCheckState(item->checkState());
}

void ConditionEditor::showFields()
{
    const bool takesValue = form() != Form::Missing && form() != Form::NotMissing;
    m_labels->setVisible(takesValue && attribute().hasLabels());
    m_value->setVisible(takesValue && !attribute().hasLabels());
    m_upTo->setVisible(form() == Form::Between || form() == Form::Outside);
}

void ConditionEditor::load(const Condition &start)
{
    using enum Form;
    Form shown = start.negated ? IsNot : Is;
    if (const auto *set = std::get_if<AmongLabels>(&start.test)) {
        for (const LabelIndex label : set->labels)
            m_labels->item(static_cast<int>(label))->setCheckState(Qt::Checked);
    } else if (const auto *range = std::get_if<InRange>(&start.test)) {
        m_loaded = *range;
        const auto &[lower, upper] = m_loaded;
        if (lower && upper) {
            m_value->setText(entryOf(*lower, false, attribute()));
            m_upTo->setText(entryOf(*upper, true, attribute()));
            if (lower != upper)
                shown = start.negated ? Outside : Between;
        } else if (const std::optional<Bound> &bound = lower ? lower : upper) {
            m_value->setText(entryOf(*bound, !lower, attribute()));
            const bool includes = bound->inclusive != start.negated;
            shown = lower.has_value() != start.negated ? std::array{Above, AtLeast}.at(includes ? 1 : 0)
                                                       : std::array{Below, AtMost}.at(includes ? 1 : 0);
        }
    } else {
        shown = start.negated ? NotMissing : Missing;
    }
    m_form->setCurrentIndex(m_form->findData(static_cast<int>(shown)));
}

/// An end of a range that was not retyped stays exactly as it was.
Bound ConditionEditor::boundIn(const QLineEdit *field, const std::optional<Bound> &before,
                               bool inclusive) const
{
    if (before && field->text() == entryOf(*before, field == m_upTo, attribute()))
        return *before;
    const double value = readEntry(attribute(), field->text().toStdString());
    if (isMissing(value))
        throw Error(tr("Give a value to compare with.").toStdString());
    return {thresholdAt(value), inclusive};
}

Condition ConditionEditor::condition() const
{
    using enum Form;
    if (m_column->count() == 0)
        throw Error(tr("The table has no attribute to test.").toStdString());
    Condition made{m_column->currentData().toUInt(), IsMissing(),
                   form() == IsNot || form() == Outside || form() == NotMissing};
    if (form() == Missing || form() == NotMissing)
        return made;
    if (attribute().hasLabels()) {
        AmongLabels set;
        for (LabelIndex label = 0; label < attribute().labels.size(); ++label)
            if (m_labels->item(static_cast<int>(label))->checkState() == Qt::Checked)
                set.labels.push_back(label);
        if (set.labels.empty())
            throw Error(tr("Tick at least one label.").toStdString());
        made.test = std::move(set);
    } else if (form() == Between || form() == Outside) {
        const Bound lower = boundIn(m_value, m_loaded.lower, true);
        const Bound upper = boundIn(m_upTo, m_loaded.upper, true);
        if (lower.threshold.value > upper.threshold.value)
            throw Error(tr("Put the lower end first.").toStdString());
        made.test = InRange{lower, upper};
    } else {
        const std::optional bound(boundIn(m_value, {}, form() != Below && form() != Above));
        made.test = InRange{form() == AtMost || form() == Below ? std::nullopt : bound,
                            form() == Above || form() == AtLeast ? std::nullopt : bound};
    }
    return made;
}

void ConditionEditor::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit entered();
    else
        QWidget::keyPressEvent(event);
}

} // namespace coppice
