#include "widgets/data/row_test_bar.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

namespace coppice {

RowTestBar::RowTestBar(QWidget *parent)
    : QWidget(parent),
      m_column(makeNarrowChoice("testColumn", tr("Column"), 8)),
      m_comparison(makeNarrowChoice("testComparison", tr("Comparison"), 8)),
      m_value(makeNarrowChoice("testValue", tr("Value"), 8)),
      m_inForce(new QWidget),
      m_chips(new QHBoxLayout),
      m_count(makeLabel(TextRole::Muted, {}, "shownRowCount"))
{
    setObjectName("rowTestBar");
    m_value->setEditable(true);
    m_value->setInsertPolicy(QComboBox::NoInsert);
    m_value->setCompleter(nullptr);
    m_count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto *add = named(new QPushButton(tr("Apply")), "addRowTest", tr("Apply the condition"));
    QToolButton *closer = makeIconButton("closeRowTests", tr("Show all the rows"), "close");

    auto *fields = new QHBoxLayout;
    fields->addWidget(new QLabel(tr("Show rows where")));
    fields->addWidget(m_column, 3);
    fields->addWidget(m_comparison, 2);
    fields->addWidget(m_value, 3);
    fields->addWidget(add);
    fields->addWidget(closer);
    auto *inForce = new QHBoxLayout(m_inForce);
    inForce->setContentsMargins({});
    inForce->addLayout(m_chips);
    inForce->addWidget(m_count, 1);
    m_inForce->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 6, 6);
    layout->setSpacing(4);
    layout->addLayout(fields);
    layout->addWidget(m_inForce);

    connect(m_column, &QComboBox::currentIndexChanged, this, &RowTestBar::offerComparisons);
    connect(m_comparison, &QComboBox::currentIndexChanged, this, [this] {
        m_value->setEnabled(takesValue(static_cast<Comparison>(m_comparison->currentData().toInt())));
    });
    new QShortcut(QKeySequence::Cancel, this, closer, &QToolButton::click, Qt::WidgetWithChildrenShortcut);
    connect(add, &QPushButton::clicked, this, &RowTestBar::addTest);
    connect(m_value->lineEdit(), &QLineEdit::returnPressed, this, &RowTestBar::addTest);
    connect(closer, &QToolButton::clicked, this, [this] {
        emit testsRequested({});
        setVisible(!m_tests.empty());
    });
    hide();
}

void RowTestBar::start(ColumnIndex column)
{
    show();
    m_column->setCurrentIndex(static_cast<int>(column));
    offerComparisons();
    m_value->setFocus();
}

void RowTestBar::setTests(const Schema &schema, const std::vector<RowTest> &tests)
{
    m_schema = schema;
    m_tests = tests;
    refill(m_column, namesOf(schema));
    clearLayout(m_chips);
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const QString text = oneLine(textOf(tests[i], schema));
        auto *chip =
            named(new QPushButton(themedIcon("close"),
                                  plainCaption(fontMetrics().elidedText(text, Qt::ElideMiddle, 200))),
                  "rowTest", text);
        chip->setIconSize({12, 12});
        chip->setToolTip(tr("Click to drop this condition"));
        connect(chip, &QPushButton::clicked, this, [this, i] {
            std::vector<RowTest> fewer = m_tests;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            emit testsRequested(fewer);
        });
        m_chips->addWidget(chip);
    }
    m_inForce->setVisible(!tests.empty());
    if (!tests.empty())
        show();
    if (!isHidden())
        offerComparisons();
}

void RowTestBar::showCount(const QString &text)
{
    m_count->setText(text);
}

void RowTestBar::offerComparisons()
{
    constexpr std::size_t longestList = 500;
    if (m_column->currentIndex() < 0)
        return;
    const Attribute &attribute = m_schema[m_column->currentIndex()];
    const QVariant before = m_comparison->currentData();
    m_comparison->clear();
    for (const Comparison comparison : comparisonsFor(attribute.type))
        m_comparison->addItem(toQt(nameOf(comparison)), static_cast<int>(comparison));
    m_comparison->setCurrentIndex(std::max(m_comparison->findData(before), 0));

    QStringList values;
    for (LabelIndex label = 0; label < std::min(attribute.labels.size(), longestList); ++label) {
        for (const std::string &group : attribute.groupsOf(attribute.labels[label].id))
            values << toQt(group);
        values << toQt(attribute.label(label));
    }
    values.removeDuplicates();
    m_value->clear();
    m_value->addItems(values);
    m_value->lineEdit()->selectAll();
}

void RowTestBar::addTest()
{
    const auto comparison = static_cast<Comparison>(m_comparison->currentData().toInt());
    const RowTest test{m_schema[m_column->currentIndex()].id, comparison,
                       takesValue(comparison) ? m_value->currentText().toStdString() : ""};
    std::vector<RowTest> more = m_tests;
    if (std::ranges::count(more, test) == 0)
        more.push_back(test);
    emit testsRequested(more);
}

} // namespace coppice
