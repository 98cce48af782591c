#include "widgets/options/option_form.h"

#include "core/io/read_options.h"
#include "core/learners/option_grid.h"
#include "core/learners/registry.h"
#include "core/support/overloaded.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"
#include "widgets/learner/learner_choice.h"
#include "widgets/options/phrase_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QListWidgetItem>
#include <QLocale>
#include <QObject>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSpinBox>
#include <QStandardItemModel>
#include <QString>
#include <QStringList>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <optional>
#include <utility>

namespace coppice {
namespace {

/// Shows 0.25 and not 0.250000, with a point whatever the locale, as the command line takes it.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox()
    {
        setLocale(QLocale::c());
        setDecimals(6);
    }

    QString textFromValue(double value) const override
    {
        return QLocale::c().toString(value, 'f', QLocale::FloatingPointShortest);
    }
};

} // namespace

void addCompactRow(QFormLayout *form, const QString &label, QWidget *field)
{
    field->setMinimumWidth(70);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form->addRow(label, field);
}

QFormLayout *makeCompactForm(QWidget *owner)
{
    auto *layout = new QFormLayout(owner);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(5);

    return layout;
}

OptionForm::OptionForm(Settings settings, TableNames names, QWidget *parent)
    : QWidget(parent), m_settings(std::move(settings)), m_names(std::move(names))
{
    QFormLayout *usual = makeCompactForm(this);
    auto *more = new QWidget(this);
    QFormLayout *advanced = makeCompactForm(more);
    for (const Option &option : m_settings.declaration().options)
        if (!option.isLearner())
            addField(option, option.advanced ? advanced : usual);
    more->hide();
    if (advanced->rowCount() > 0) {
        auto *toggle = named(new QToolButton, "moreOptions", tr("More options"));
        toggle->setText(tr("More options"));
        toggle->setIcon(themedIcon("more"));
        toggle->setIconSize({12, 12});
        toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        toggle->setAutoRaise(true);
        connect(toggle, &QToolButton::clicked, this, [toggle, more] {
            more->setVisible(more->isHidden());
            toggle->setIcon(themedIcon(more->isHidden() ? "more" : "less"));
        });
        usual->addRow(toggle);
        usual->addRow(more);
    }
    if (const Option *option = m_settings.declaration().innerLearner()) {
        addField(*option, usual);
        showInnerForm(*option, LearnerSpec::parse(m_settings.phrase(*option)).settings());
    }
    offerChoices();
    enableFields();
}

void OptionForm::setNames(const TableNames &names)
{
    m_names = names;
    offerChoices();
    if (m_innerForm)
        m_innerForm->setNames(names);
}

void OptionForm::showInnerForm(const Option &option, const Settings &inner)
{
    delete std::exchange(m_innerForm, new OptionForm(inner, m_names));
    m_innerForm->layout()->setContentsMargins(10, 0, 0, 0);
    qobject_cast<QFormLayout *>(layout())->addRow(m_innerForm);
    const auto store = [this, &option] {
        set(option, Phrase{Phrase::Kind::Learner, m_innerForm->settings().briefText()});
    };
    connect(m_innerForm, &OptionForm::changed, this, store);
    connect(m_innerForm, &OptionForm::helpOffered, this, &OptionForm::helpOffered);
    store();
}

/// Fills the lists whose entries depend on the table or on the inner learner.
void OptionForm::offerChoices()
{
    for (const Field &field : m_fields) {
        const auto *phrase = std::get_if<Phrase>(&m_settings.value(*field.option));
        auto *list = qobject_cast<QComboBox *>(field.editor);
        if (phrase == nullptr || list == nullptr || phrase->kind == Phrase::Kind::Learner)
            continue;
        const QSignalBlocker quiet(list);
        const QString chosen = toQt(phrase->text);
        list->clear();
        list->addItem(phrase->kind == Phrase::Kind::Grid ? tr("the usual") : tr("none"), QString());
        for (const QString &label :
             phrase->kind == Phrase::Kind::ClassLabel ? m_names.classes : QStringList())
            list->addItem(label, label);
        if (phrase->kind == Phrase::Kind::Grid && m_innerForm != nullptr)
            for (const Option *option :
                 tunableOptions(LearnerSpec::parse(m_innerForm->settings().briefText()).learner()))
                list->addItem(toQt(option->label), toQt(option->flag));
        if (list->findData(chosen) < 0)
            list->addItem(chosen, chosen);
        list->setCurrentIndex(list->findData(chosen));
    }
}

QWidget *OptionForm::makePhraseEditor(const Option &option, const Phrase &phrase)
{
    const auto store = [this, &option, kind = phrase.kind](const std::string &text) {
        set(option, Phrase{kind, text});
    };
    if (phrase.kind == Phrase::Kind::Learner) {
        auto *choice = new LearnerChoice;
        choice->setLearner(LearnerSpec::parse(phrase.text).learner());
        qobject_cast<QStandardItemModel *>(choice->model())
            ->item(choice->findText(toQt(apriori().name())))
            ->setEnabled(false);
        connect(choice, &QComboBox::currentIndexChanged, this, [this, &option, choice] {
            // What was chosen to be tuned belonged to the other learner.
            for (const Option &other : m_settings.declaration().options)
                if (const auto *own = std::get_if<Phrase>(&other.defaultValue);
                    own != nullptr && own->kind == Phrase::Kind::Grid)
                    m_settings.set(other, other.defaultValue);
            showInnerForm(option, Settings(choice->learner().declaration));
            insertIntoTabOrder(choice, m_innerForm);
            offerChoices();
        });
        return choice;
    }
    if (phrase.kind == Phrase::Kind::Grid || phrase.kind == Phrase::Kind::ClassLabel) {
        auto *list = new QComboBox;
        connect(list, &QComboBox::currentIndexChanged, this,
                [store, list] { store(list->currentData().toString().toStdString()); });
        return list;
    }
    auto *button = new QPushButton;
    const auto showText = [this, &option, button] {
        const QString text = toQt(m_settings.phrase(option));
        button->setText(text.isEmpty() ? tr("Equal…")
                                       : plainCaption(fontMetrics().elidedText(text, Qt::ElideRight, 80)));
    };
    connect(button, &QPushButton::clicked, this, [=, this, &option, kind = phrase.kind] {
        const std::string before = m_settings.phrase(option);
        if (const auto text = kind == Phrase::Kind::Costs
                                  ? askForCosts(window(), before, m_names.classes)
                                  : askForColumnWeights(window(), before, m_names.columns))
            store(*text);
        showText();
    });
    showText();
    return button;
}

void OptionForm::addField(const Option &option, QFormLayout *layout)
{
    QWidget *editor = named(makeEditor(option), "option-" + toQt(option.name), toQt(option.label));
    QWidget *label = editor;
    if (option.isSwitch()) {
        layout->addRow(editor);
    } else if (qobject_cast<QComboBox *>(editor) == nullptr) {
        addCompactRow(layout, toQt(option.label), editor);
        label = layout->labelForField(editor);
    } else {
        // A choice needs more room than a number, and takes all that its own label leaves.
        label = new QLabel(toQt(option.label));
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto *row = new QHBoxLayout;
        row->addWidget(label);
        row->addWidget(editor, 1);
        layout->addRow(row);
    }
    const QString help = toQt(fullHelp(option));
    for (QWidget *widget : {editor, label}) {
        widget->setToolTip(plainTip(help + "\n" + tr("On the command line: -%1").arg(toQt(option.flag))));
        widget->setAccessibleDescription(help);
        widget->installEventFilter(this);
    }
    m_fields.push_back({&option, editor, label});
}

QWidget *OptionForm::makeEditor(const Option &option)
{
    const auto store = [this, &option](auto value) { set(option, value); };
    return std::visit(
        Overloaded{
            [&](bool on) -> QWidget * {
                auto *box = new QCheckBox(toQt(option.label));
                box->setChecked(on);
                connect(box, &QCheckBox::toggled, this, [store](bool value) { store(value); });
                return box;
            },
            [&](const Choice &choice) -> QWidget * {
                auto *list = new QComboBox;

                for (const std::string &word : option.choices)
                    list->addItem(toQt(word).replace('-', ' '));
                list->setCurrentIndex(static_cast<int>(std::ranges::find(option.choices, choice.word) -
                                                       option.choices.begin()));
                connect(list, &QComboBox::currentIndexChanged, this,
                        [store, &option](int index) { store(Choice{option.choices[index]}); });
                return list;
            },
            [&](const ColumnNames &) { return makeColumnsEditor(option); },
            [&](const Phrase &phrase) { return makePhraseEditor(option, phrase); },
            [&](std::int64_t whole) -> QWidget * {
                auto *box = new QSpinBox;
                // An option that can be unset is so one step below its range.
                box->setSpecialValueText(toQt(option.unset));
                box->setRange(static_cast<int>(option.minimum) - (option.unset.empty() ? 0 : 1),
                              static_cast<int>(option.maximum));
                box->setValue(static_cast<int>(whole));
                connect(box, &QSpinBox::valueChanged, this, [store, &option](int value) {
                    store(std::int64_t{value < option.minimum ? -1 : value});
                });
                return box;
            },
            [&](double number) -> QWidget * {
                auto *box = new NumberBox;
                const double margin = option.excludesLimits ? 1e-6 : 0;
                box->setSingleStep(option.maximum <= 1 || !option.unset.empty() ? 0.05 : 1);
                box->setSpecialValueText(toQt(option.unset));
                box->setRange(option.minimum + (option.unset.empty() ? margin : -box->singleStep()),
                              option.maximum - margin);
                box->setValue(number);
                connect(box, &QDoubleSpinBox::valueChanged, this,
                        [store, &option](double value) { store(value < option.minimum ? -1 : value); });
                return box;
            },
        },
        m_settings.value(option));
}

QWidget *OptionForm::makeColumnsEditor(const Option &option)
{
    auto *button = new QPushButton;
    const auto showCount = [this, &option, button] {
        const std::size_t count = m_settings.columns(option).size();
        button->setText(count == 0
                            ? (option.unset.empty() ? tr("All") : tr("By %1").arg(toQt(option.unset))) + u'…'
                            : tr("%1 chosen…").arg(count));
    };
    connect(button, &QPushButton::clicked, this, [this, &option, showCount] {
        if (const auto names = askForColumns(window(), option, m_names.columns, m_settings.columns(option))) {
            set(option, *names);
            showCount();
        }
    });
    showCount();
    return button;
}

void OptionForm::set(const Option &option, const OptionValue &value)
{
    m_settings.set(option, value);
    enableFields();
    emit changed();
}

void OptionForm::enableFields()
{
    for (const Field &field : m_fields) {
        field.editor->setEnabled(m_settings.applies(*field.option));
        field.label->setEnabled(m_settings.applies(*field.option));
    }
}

bool OptionForm::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusIn)
        emit helpOffered(qobject_cast<QWidget *>(watched)->accessibleDescription());
    else if (event->type() == QEvent::FocusOut)
        emit helpOffered({});
    return false;
}

} // namespace coppice
