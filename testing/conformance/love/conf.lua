function love.conf(config)
  for name in pairs(config.modules) do
    config.modules[name] = name == "physics"
  end
end

-- The default handler waits in a window.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
