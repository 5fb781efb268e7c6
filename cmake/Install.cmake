include(GNUInstallDirs)
install(TARGETS basiscope)
install(FILES ${PROJECT_BINARY_DIR}/basiscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/basiscope.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME basiscope)
install(FILES README.md CHANGELOG.md ARCHITECTURE.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(FILES data/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/data)
