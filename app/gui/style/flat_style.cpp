#include "gui/style/flat_style.h"

#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <QAbstractButton>
#include <QPainter>
#include <QStyleOption>

namespace clgauge::gui {
namespace {

constexpr const char* sheet = R"(
QLabel[muted="true"] { color: @muted; }
QLabel[problem="true"] { color: @error; }
QFrame[look="card"] { background: @surface; border: 1px solid @line; border-radius: 8px; }
QFrame[look="sidebar"] { background: @surface; border: none; border-right: 1px solid @line; }
QHeaderView[look="tight"]::section { padding: 2px 4px; }
QFrame[look="rule"] { background: @line; border: none; }
QScrollArea, QWidget[look="clear"] { background: transparent; border: none; }
QSplitter::handle { background: transparent; }
QToolTip { background: @surface; color: @text; border: 1px solid @line; padding: 5px; }

QMenuBar { background: @surface; border-bottom: 1px solid @line; padding: 2px 6px; }
QMenuBar::item { padding: 3px 9px; border-radius: 4px; background: transparent; }
QMenuBar::item:selected { background: @track; }
QMenu { background: @surface; border: 1px solid @line; padding: 5px; }
QMenu::item { padding: 5px 22px 5px 12px; border-radius: 4px; }
QMenu::item:selected { background: @selection; }
QMenu::item:disabled { color: @muted; }
QMenu::separator { height: 1px; background: @line; margin: 4px 6px; }

QPushButton { background: @surface; border: 1px solid @line; border-radius: 6px; padding: 6px 14px; outline: 0; }
QPushButton:hover, QPushButton:checked { background: @track; }
QPushButton:focus { border-color: @accent; }
QPushButton[look="primary"] { background: @accent; border-color: @accent; color: @onAccent; font-weight: 600; }
QPushButton[look="primary"]:hover { background: @hover; }
QPushButton[look="primary"]:focus { border-color: @text; }
QPushButton[look="primary"]:disabled { background: @track; border-color: @track; color: @muted; }
QPushButton[joined="left"] { border-top-right-radius: 0; border-bottom-right-radius: 0; }
QPushButton[joined="right"] { border-top-left-radius: 0; border-bottom-left-radius: 0; padding: 6px 5px; }
QPushButton[look="quiet"], QPushButton[look="link"] { background: transparent; border-color: transparent; }
QPushButton[look="quiet"] { padding: 3px; }
QPushButton[look="link"] { color: @accent; padding: 0 5px; border-radius: 4px; }
QPushButton[look="link"]:disabled { color: @muted; }
QPushButton[look="quiet"]:hover, QPushButton[look="link"]:hover { background: @track; }
QPushButton[look="quiet"]:focus, QPushButton[look="link"]:focus { border-color: @accent; }

QLineEdit, QPlainTextEdit { background: @surface; border: 1px solid @line; border-radius: 6px; padding: 5px 7px;
    selection-background-color: @accent; selection-color: @onAccent; }
QLineEdit:focus, QPlainTextEdit:focus { border-color: @accent; }
QLineEdit[problem="true"] { border-color: @error; }
QLineEdit:disabled { background: @track; }
QProgressBar { background: @track; border: none; border-radius: 2px; }
QProgressBar::chunk { background: @accent; border-radius: 2px; }

QTabBar { outline: 0; }
QTabBar::tab { background: transparent; color: @muted; padding: 8px 2px; margin-right: 16px;
    border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:selected:focus { color: @accent; }
QTabBar[look="pages"]::tab { padding: 6px 14px; margin-right: 4px; border: 1px solid transparent; border-radius: 6px; }
QTabBar[look="pages"]::tab:selected { background: @surface; border: 1px solid @line; }

QTreeView, QTableView, QListView { background: @surface; border: none; outline: 0; }
QHeaderView { background: @surface; }
QHeaderView::section { background: @surface; color: @muted; border: none; border-bottom: 1px solid @line; padding: 7px 8px; }
QScrollBar { background: transparent; margin: 0; }
QScrollBar:vertical { width: 10px; }
QScrollArea > QWidget > QScrollBar:vertical { width: 14px; margin-left: 4px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @handle; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QAbstractScrollArea::corner { background: transparent; }
)";

void drawIndicator(const QStyleOption& option, QPainter& painter, bool round) {
    const bool on = !option.state.testFlag(QStyle::State_Off) &&
                    (option.state & (QStyle::State_On | QStyle::State_NoChange)) != 0;
    const QRectF box = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5);
    const double radius = round ? box.width() / 2 : 3.5;
    painter.setOpacity(option.state.testFlag(QStyle::State_Enabled) ? 1 : 0.4);
    painter.setPen(on ? colours().accent : colours().muted);
    painter.setBrush(on ? colours().accent : colours().surface);
    painter.drawRoundedRect(box, radius, radius);
    if (!on)
        return;
    const Glyph mark = option.state.testFlag(QStyle::State_NoChange) ? Glyph::Dash : Glyph::Check;
    drawGlyph(painter, round ? Glyph::Dot : mark, box, colours().onAccent);
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    painter->save();
    switch (element) {
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        painter->setRenderHint(QPainter::Antialiasing);
        drawIndicator(*option, *painter, element == PE_IndicatorRadioButton);
        break;
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children))
            drawGlyph(*painter, option->state.testFlag(State_Open) ? Glyph::Down : Glyph::Right, option->rect,
                      colours().muted);
        break;
    case PE_FrameFocusRect:
        // A button has the focus ring.
        if (option->state.testFlag(State_KeyboardFocusChange) &&
            qobject_cast<const QAbstractButton*>(widget) == nullptr) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(colours().accent);
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        }
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    painter->restore();
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option);
    if (element != CE_ComboBoxLabel || box == nullptr) {
        QProxyStyle::drawControl(element, option, painter, widget);
        return;
    }
    // Qt would cut a long name off in the middle of a letter.
    QStyleOptionComboBox elided = *box;
    const int room = subControlRect(CC_ComboBox, box, SC_ComboBoxEditField, widget).width() -
                     (box->currentIcon.isNull() ? 0 : box->iconSize.width() + 6);
    elided.currentText = box->fontMetrics.elidedText(box->currentText, Qt::ElideRight, room);
    QProxyStyle::drawControl(element, &elided, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    if (control != CC_ComboBox) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(option->state.testFlag(State_HasFocus) ? colours().accent : colours().line);
    painter->setBrush(option->state.testFlag(State_MouseOver) ? colours().track : colours().surface);
    painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    drawGlyph(*painter, Glyph::Down, subControlRect(control, option, SC_ComboBoxArrow, widget),
              colours().muted);
    painter->restore();
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize plain = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_ItemViewItem)
        return plain + QSize(0, 8);
    return type == CT_ComboBox ? plain + QSize(8, 2) : plain;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
        return 16;
    case PM_FocusFrameHMargin:
        return 5;
    case PM_FocusFrameVMargin:
        return widget != nullptr && widget->inherits("QFocusFrame")
                   ? 3
                   : QProxyStyle::pixelMetric(metric, option, widget);
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const {
    switch (hint) {
    // An animation takes processor time from whatever is being timed.
    case SH_Widget_Animation_Duration:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_ComboBox_Popup:
    case SH_UnderlineShortcut:
    case SH_EtchDisabledText:
    // Activating a row of the results opens a dialog, which must not happen whenever one is selected.
    case SH_ItemView_ActivateItemOnSingleClick:
    case SH_FocusFrame_Mask:
        return 0;
    case SH_FocusFrame_AboveWidget:
        return 1;
    default:
        return QProxyStyle::styleHint(hint, option, widget, answer);
    }
}

QString flatStyleSheet() {
    const ThemeColours& theme = colours();
    QString text = sheet;
    for (const auto& [name, colour] : {std::pair{"@surface", theme.surface},
                                       {"@line", theme.line},
                                       {"@track", theme.track},
                                       {"@selection", theme.selection},
                                       {"@text", theme.text},
                                       {"@muted", theme.muted},
                                       {"@accent", theme.accent},
                                       {"@onAccent", theme.onAccent},
                                       {"@error", theme.error},
                                       {"@hover", theme.accent.lighter(112)},
                                       {"@handle", translucent(theme.muted, 0.4F)}})
        text.replace(name, colour.name(QColor::HexArgb));
    return text;
}

} // namespace clgauge::gui
