#include "player/workshop/gui.hpp"

#include <backends/imgui_impl_sdl.h>

namespace migoi::player {
namespace {

void set_style(ImGuiStyle& style) {
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    const auto set = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
    };
    set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, IM_COL32(23, 27, 38, 255));
    set({ImGuiCol_Border, ImGuiCol_Separator}, IM_COL32(58, 66, 90, 255));
    set({ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(36, 42, 59, 255));
    set({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered}, IM_COL32(49, 58, 82, 255));
    set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive}, IM_COL32(62, 76, 110, 255));
    set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg}, IM_COL32(42, 112, 150, 255));
    set({ImGuiCol_CheckMark}, accent_color);
    set({ImGuiCol_Text}, IM_COL32(222, 228, 242, 255));
    set({ImGuiCol_TextDisabled}, IM_COL32(136, 146, 172, 255));
}

void render(SDL_Renderer* renderer, const ImDrawList& list) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4 box = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                            static_cast<int>(box.w - box.y)};
        if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
        SDL_RenderSetClipRect(renderer, &clip);
        const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
        constexpr int stride = sizeof(ImDrawVert);
        SDL_RenderGeometryRaw(renderer, static_cast<SDL_Texture*>(command.GetTexID()), &vertices->pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&vertices->col), stride, &vertices->uv.x, stride,
                              list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                              list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                              sizeof(ImDrawIdx));
    }
    SDL_RenderSetClipRect(renderer, nullptr);
}

}  // namespace

Gui::Gui(const Window& window) : renderer_(window.renderer()) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    set_style(ImGui::GetStyle());
    ImGui_ImplSDL2_InitForSDLRenderer(window.handle());

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    font_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(font_, nullptr, pixels, width * 4);
    SDL_SetTextureBlendMode(font_, SDL_BLENDMODE_BLEND);
    io.Fonts->SetTexID(font_);
}

Gui::~Gui() {
    SDL_DestroyTexture(font_);
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::take(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    const ImGuiIO& io = ImGui::GetIO();
    if (event.type == SDL_KEYDOWN) return io.WantTextInput;
    return (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEMOTION) && io.WantCaptureMouse;
}

void Gui::begin_frame() {
    ImGui_ImplSDL2_NewFrame();
    // The backend asks for the mouse's place on the desktop, which SDL does not keep up with when it jumps on X11.
    SDL_Point mouse{};
    SDL_GetMouseState(&mouse.x, &mouse.y);
    if (ImGui::IsMousePosValid()) ImGui::GetIO().MousePos = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int list = 0; list < data.CmdListsCount; ++list) render(renderer_, *data.CmdLists[list]);
}

void colored_text(ImU32 color, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
}

void tooltip(const std::string& text) {
    if (!text.empty() && ImGui::IsItemHovered()) ImGui::SetTooltip("%s", text.c_str());
}

}  // namespace migoi::player
