-- A real client completes, renames and applies a fix: nvim --clean --headless -l neovim.lua

vim.env.PATH = vim.fs.dirname(vim.env.LAYERS) .. ":" .. vim.env.PATH

vim.lsp.config("layers", { cmd = { "layers", "lsp" }, filetypes = { "toml" } })
vim.lsp.enable("layers")

local function wait_for(what, is_so)
  assert(vim.wait(20000, is_so), what .. ":\n" .. table.concat(vim.fn.getline(1, "$"), "\n"))
end

local function wait_for_line(number, text)
  wait_for(text, function() return vim.fn.getline(number) == text end)
end

local path = vim.fn.tempname() .. ".layers.toml"
vim.fn.writefile({
  "version = 2",
  "default_layer = false",
  'layers = ["박쥐 🦇", "wall"]',
  'pairs.collide."박쥐 🦇" = ["wal"]',
}, path)
vim.cmd.edit(path)
wait_for("an error", function() return #vim.diagnostic.get(0) == 1 end)

vim.fn.search('wal"')
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("Change") ~= nil end })
wait_for_line(4, 'pairs.collide."박쥐 🦇" = ["wall"]')
wait_for("no error", function() return #vim.diagnostic.get(0) == 0 end)

vim.lsp.buf.rename("벽")
wait_for_line(3, 'layers = ["박쥐 🦇", "벽"]')
wait_for_line(4, 'pairs.collide."박쥐 🦇" = ["벽"]')

vim.fn.append(4, 'sets."🦇s" = [""]')
vim.fn.cursor(5, #vim.fn.getline(5) - 1)
local client, buffer = vim.lsp.get_clients()[1], vim.api.nvim_get_current_buf()
local here = vim.lsp.util.make_position_params(0, client.offset_encoding)
local items = client:request_sync("textDocument/completion", here, 20000, buffer).result
vim.lsp.util.apply_text_edits({ items[1].textEdit }, buffer, client.offset_encoding)
wait_for_line(5, 'sets."🦇s" = ["박쥐 🦇"]')
print("Neovim completed, renamed and applied a fix\n")
