REPORT zbasiscope_extract.
* Writes one file with what basiscope needs to analyse this system.
*
* For the security officer:
* - It only reads. It changes no table, and calls no other system.
* - METHOD read_all lists every table and column that goes into the
*   file. None holds a payload or a password.
* - Each table needs the user's authorisation to display it, as in SE16.
* - LCL_SYSTEM has all calls of SAP's functions and all file access.
*
* It has run under a transpiler, and never in an SAP system.
* Try it in a sandbox first.

DEFINE option.
  SELECTION-SCREEN BEGIN OF LINE.
  SELECTION-SCREEN COMMENT 1(50) &1 FOR FIELD &2.
  PARAMETERS &2 AS CHECKBOX DEFAULT &3.
  SELECTION-SCREEN END OF LINE.
END-OF-DEFINITION.

option t_jobs p_jobs 'X'.
option t_spool p_spool 'X'.
option t_idocs p_idocs 'X'.
option t_other p_other 'X'.
option t_buffer p_buffer ' '.
option t_all p_all 'X'.
option t_hide p_hide ' '.
SELECTION-SCREEN BEGIN OF LINE.
SELECTION-SCREEN COMMENT 1(50) t_since FOR FIELD p_since.
PARAMETERS p_since TYPE sy-datum.
SELECTION-SCREEN END OF LINE.
SELECTION-SCREEN BEGIN OF LINE.
SELECTION-SCREEN COMMENT 1(50) t_folder FOR FIELD p_folder.
PARAMETERS p_folder TYPE string LOWER CASE.
SELECTION-SCREEN END OF LINE.

TYPES ty_texts TYPE STANDARD TABLE OF string WITH DEFAULT KEY.
TYPES ty_amount TYPE p LENGTH 16 DECIMALS 0.
TYPES: BEGIN OF ty_job,
         name   TYPE tbtco-jobname,
         count  TYPE tbtco-jobcount,
         client TYPE tbtco-authckman,
       END OF ty_job.
TYPES ty_log TYPE STANDARD TABLE OF tbtc5 WITH DEFAULT KEY.
TYPES ty_servers TYPE STANDARD TABLE OF msxxlist WITH DEFAULT KEY.
TYPES ty_processes TYPE STANDARD TABLE OF wpinfo WITH DEFAULT KEY.

* A function that the release lacks raises an exception, which the
* callers of these methods catch.
CLASS lcl_system DEFINITION FINAL.
  PUBLIC SECTION.
    CLASS-METHODS may_display IMPORTING tab TYPE string
      RETURNING VALUE(yes) TYPE abap_bool.
    CLASS-METHODS may_start IMPORTING transaction TYPE sy-tcode
      RETURNING VALUE(yes) TYPE abap_bool.
    CLASS-METHODS new_rows
      IMPORTING tab TYPE string fields TYPE ty_texts
      RETURNING VALUE(rows) TYPE REF TO data.
    CLASS-METHODS job_log IMPORTING job TYPE ty_job
      RETURNING VALUE(log) TYPE ty_log.
    CLASS-METHODS servers RETURNING VALUE(list) TYPE ty_servers.
    CLASS-METHODS processes IMPORTING server TYPE msxxlist
      RETURNING VALUE(list) TYPE ty_processes.
    CLASS-METHODS choose_file IMPORTING name TYPE string
      RETURNING VALUE(path) TYPE string.
    CLASS-METHODS download IMPORTING path TYPE string
      CHANGING text TYPE ty_texts.
    CLASS-METHODS write_file IMPORTING path TYPE string
      text TYPE ty_texts.
ENDCLASS.

CLASS lcl_system IMPLEMENTATION.
  METHOD may_display.
    DATA name TYPE dd25v-viewname.
    name = tab.
    CALL FUNCTION 'VIEW_AUTHORITY_CHECK'
      EXPORTING
        view_action                = 'S'
        view_name                  = name
        no_warning_for_clientindep = 'X'
      EXCEPTIONS
        OTHERS                     = 1.
    yes = boolc( sy-subrc = 0 ).
  ENDMETHOD.

  METHOD may_start.
    AUTHORITY-CHECK OBJECT 'S_TCODE' ID 'TCD' FIELD transaction.
    yes = boolc( sy-subrc = 0 ).
  ENDMETHOD.

  METHOD new_rows.
*   An empty table with these fields of TAB, and CNT for a count.
    DATA parts TYPE cl_abap_structdescr=>component_table.
    DATA part LIKE LINE OF parts.
    DATA row_type TYPE REF TO cl_abap_structdescr.
    DATA table_type TYPE REF TO cl_abap_tabledescr.
    LOOP AT fields INTO part-name.
      part-type ?= cl_abap_typedescr=>describe_by_name(
        |{ tab }-{ part-name }| ).
      APPEND part TO parts.
    ENDLOOP.
    part-name = 'CNT'.
    part-type = cl_abap_elemdescr=>get_i( ).
    APPEND part TO parts.
    row_type = cl_abap_structdescr=>create( parts ).
    table_type = cl_abap_tabledescr=>create( row_type ).
    CREATE DATA rows TYPE HANDLE table_type.
  ENDMETHOD.

  METHOD job_log.
    CALL FUNCTION 'BP_JOBLOG_READ'
      EXPORTING
        client        = job-client
        jobname       = job-name
        jobcount      = job-count
      TABLES
        joblogtbl     = log
      EXCEPTIONS
        error_message = 1
        OTHERS        = 2.
    IF sy-subrc <> 0.
      CLEAR log.
    ENDIF.
  ENDMETHOD.

  METHOD servers.
    CALL FUNCTION 'TH_SERVER_LIST'
      TABLES
        list   = list
      EXCEPTIONS
        OTHERS = 1.
    IF sy-subrc <> 0.
      CLEAR list.
    ENDIF.
  ENDMETHOD.

  METHOD processes.
    CALL FUNCTION 'TH_WPINFO'
      EXPORTING
        srvname = server-name
      TABLES
        wplist  = list
      EXCEPTIONS
        OTHERS  = 1.
    IF sy-subrc <> 0.
      CLEAR list.
    ENDIF.
  ENDMETHOD.

  METHOD choose_file.
    DATA: file TYPE string, folder TYPE string.
    cl_gui_frontend_services=>file_save_dialog(
      EXPORTING default_file_name = name
      CHANGING filename = file path = folder fullpath = path
      EXCEPTIONS OTHERS = 1 ).
    IF sy-subrc <> 0 OR path IS INITIAL.
      MESSAGE 'No file was chosen' TYPE 'E'.
    ENDIF.
  ENDMETHOD.

  METHOD download.
    cl_gui_frontend_services=>gui_download(
      EXPORTING filename = path codepage = '4110'
      CHANGING data_tab = text
      EXCEPTIONS OTHERS = 1 ).
    IF sy-subrc <> 0.
      MESSAGE 'The file was not saved' TYPE 'E'.
    ENDIF.
  ENDMETHOD.

  METHOD write_file.
    DATA: line TYPE string, error TYPE REF TO cx_root.
    TRY.
        OPEN DATASET path FOR OUTPUT IN TEXT MODE ENCODING UTF-8.
        IF sy-subrc <> 0.
          line = |{ path } cannot be opened|.
          MESSAGE line TYPE 'E'.
        ENDIF.
        LOOP AT text INTO line.
          TRANSFER line TO path.
        ENDLOOP.
        CLOSE DATASET path.
      CATCH cx_root INTO error.
        line = error->get_text( ).
        MESSAGE line TYPE 'E'.
    ENDTRY.
  ENDMETHOD.
ENDCLASS.

CLASS lcl_extract DEFINITION FINAL.
  PUBLIC SECTION.
    METHODS run.
  PRIVATE SECTION.
    TYPES: BEGIN OF ty_total,
             line  TYPE string,
             count TYPE ty_amount,
             sum   TYPE ty_amount,
           END OF ty_total.
    TYPES: BEGIN OF ty_alias,
             user  TYPE string,
             alias TYPE string,
           END OF ty_alias.
    DATA: manifest TYPE ty_texts, body TYPE ty_texts.
    DATA aliases TYPE HASHED TABLE OF ty_alias WITH UNIQUE KEY user.
    DATA jobs TYPE HASHED TABLE OF ty_job WITH UNIQUE KEY name count.
    DATA cancelled TYPE STANDARD TABLE OF ty_job WITH DEFAULT KEY.
*   The runs that were cancelled since this day come with their logs.
    DATA recent TYPE d.
*   Of the table at hand:
    DATA: rows TYPE ty_texts, note TYPE string.
    DATA totals TYPE HASHED TABLE OF ty_total WITH UNIQUE KEY line.

    METHODS read_all.
    METHODS describe_system.
    METHODS add_table IMPORTING tab TYPE string columns TYPE string
      counted TYPE abap_bool DEFAULT abap_false
      summed TYPE string OPTIONAL only TYPE string OPTIONAL
      twin TYPE string OPTIONAL name TYPE string OPTIONAL.
    METHODS obstacle IMPORTING tab TYPE string counted TYPE abap_bool
      RETURNING VALUE(state) TYPE string.
    METHODS has_field IMPORTING tab TYPE string field TYPE string
      RETURNING VALUE(yes) TYPE abap_bool.
    METHODS fetch IMPORTING tab TYPE string columns TYPE ty_texts
      counted TYPE abap_bool summed TYPE string only TYPE string.
    METHODS in_clients IMPORTING tab TYPE string only TYPE string
      RETURNING VALUE(condition) TYPE string.
    METHODS is_wanted IMPORTING tab TYPE string row TYPE any
      RETURNING VALUE(yes) TYPE abap_bool.
    METHODS line_of IMPORTING row TYPE any columns TYPE ty_texts
      RETURNING VALUE(line) TYPE string.
    METHODS read_processes.
    METHODS read_logs.
    METHODS finish IMPORTING name TYPE string header TYPE string
      state TYPE string.
    METHODS cell IMPORTING value TYPE any
      RETURNING VALUE(text) TYPE string.
ENDCLASS.

CLASS lcl_extract IMPLEMENTATION.
  METHOD read_all.
*   NAME:8 is the first 8 characters. NAME:user is a user's name.
@QUERIES@
  ENDMETHOD.

  METHOD run.
    DATA: name TYPE string, file TYPE ty_texts.
    GET TIME.
    recent = sy-datum - 14.
    name = |basiscope_{ sy-sysid }_{ sy-datum }_{ sy-uzeit }.txt|.
*   A wrong folder should show before the tables are read.
    IF sy-batch IS INITIAL.
      name = lcl_system=>choose_file( name ).
    ELSE.
      IF p_folder IS NOT INITIAL.
        name = |{ p_folder }/{ name }|.
      ENDIF.
      lcl_system=>write_file( path = name text = file ).
    ENDIF.
    describe_system( ).
    read_all( ).
    file = manifest.
    APPEND LINES OF body TO file.
    APPEND `#end` TO file.
    IF sy-batch IS INITIAL.
      lcl_system=>download( EXPORTING path = name
                            CHANGING text = file ).
    ELSE.
      lcl_system=>write_file( path = name text = file ).
    ENDIF.
    LOOP AT manifest INTO name.
      WRITE / name.
    ENDLOOP.
  ENDMETHOD.

  METHOD describe_system.
    DATA: line TYPE string, zone TYPE ttzcu-tzonesys, day TYPE d.
    DATA: noon TYPE t VALUE '120000', utc TYPE timestamp.
    DATA: clock TYPE string, before TYPE string.
    SELECT SINGLE tzonesys FROM ttzcu INTO zone.
    APPEND `#basiscope-extract,1` TO manifest.
    line = |#system,{ sy-sysid },{ sy-mandt },{ sy-saprl },{ zone }|.
    APPEND line TO manifest.
    line = |#time,{ sy-datum },{ sy-uzeit }|.
    APPEND line TO manifest.
    line = |#selection,{ p_all },{ p_hide },{ p_since }|.
    APPEND line TO manifest.
*   What UTC is at noon, whenever that has changed within a year.
    day = sy-datum - 366.
    WHILE day <= sy-datum AND zone IS NOT INITIAL.
      CONVERT DATE day TIME noon INTO TIME STAMP utc TIME ZONE zone.
      clock = utc.
      IF sy-subrc = 0 AND strlen( clock ) >= 14.
        line = |#noon,{ day },{ clock(14) }|.
        IF clock+8(6) <> before.
          APPEND line TO manifest.
        ENDIF.
        before = clock+8(6).
      ENDIF.
      day = day + 1.
    ENDWHILE.
  ENDMETHOD.

  METHOD add_table.
    DATA: wanted TYPE ty_texts, present TYPE ty_texts.
    DATA: column TYPE string, field TYPE string, header TYPE string.
    DATA: state TYPE string, sum TYPE string, title TYPE string.
    DATA: error TYPE REF TO cx_root, total TYPE ty_total.
    TRY.
        state = obstacle( tab = tab counted = counted ).
        IF state IS INITIAL.
          SPLIT columns AT ` ` INTO TABLE wanted.
        ENDIF.
        LOOP AT wanted INTO column.
          field = substring_before( val = column && `:` sub = `:` ).
          IF has_field( tab = tab field = field ) = abap_true.
            APPEND column TO present.
            header = |{ header },{ field }|.
          ENDIF.
        ENDLOOP.
        IF counted = abap_true.
          header = header && `,COUNT`.
        ENDIF.
        IF state IS INITIAL AND summed IS NOT INITIAL.
          IF has_field( tab = tab field = summed ) = abap_true.
            sum = summed.
            header = |{ header },{ sum }|.
          ENDIF.
        ENDIF.
        IF state IS INITIAL.
          fetch( tab = tab columns = present counted = counted
                 summed = sum only = only ).
        ENDIF.
        IF state IS INITIAL AND twin IS NOT INITIAL.
          state = obstacle( tab = twin counted = counted ).
          IF state IS INITIAL.
            fetch( tab = twin columns = present counted = counted
                   summed = sum only = only ).
          ELSEIF state = `absent`.
            CLEAR state.
          ENDIF.
        ENDIF.
      CATCH cx_root INTO error.
        state = `failed`.
        note = error->get_text( ).
    ENDTRY.
    LOOP AT totals INTO total.
      total-line = |{ total-line },{ total-count }|.
      IF sum IS NOT INITIAL.
        total-line = |{ total-line },{ total-sum }|.
      ENDIF.
      APPEND total-line TO rows.
    ENDLOOP.
    title = tab.
    IF name IS NOT INITIAL.
      title = name.
    ENDIF.
    SHIFT header.
    finish( name = title header = header state = state ).
  ENDMETHOD.

  METHOD obstacle.
    DATA category TYPE dd02l-tabclass.
    SELECT SINGLE tabclass FROM dd02l INTO category
      WHERE tabname = tab AND as4local = 'A'.
    IF sy-subrc <> 0 OR category = 'INTTAB'.
      state = `absent`.
    ELSEIF counted = abap_true
        AND ( category = 'CLUSTER' OR category = 'POOL' ).
      state = `uncountable`.
    ELSEIF lcl_system=>may_display( tab ) = abap_false.
      state = `refused`.
    ENDIF.
  ENDMETHOD.

  METHOD has_field.
    DATA found TYPE dd03l-fieldname.
    SELECT SINGLE fieldname FROM dd03l INTO found
      WHERE tabname = tab AND fieldname = field AND as4local = 'A'.
    yes = boolc( sy-subrc = 0 ).
    IF yes = abap_false.
      note = |{ note } { field }|.
    ENDIF.
  ENDMETHOD.

  METHOD fetch.
    DATA: fields TYPE ty_texts, list TYPE ty_texts, keys TYPE ty_texts.
    DATA: field TYPE string, condition TYPE string.
    DATA: portion TYPE REF TO data, total TYPE ty_total.
    FIELD-SYMBOLS <rows> TYPE STANDARD TABLE.
    FIELD-SYMBOLS: <row> TYPE any, <value> TYPE any.
    LOOP AT columns INTO field.
      field = substring_before( val = field && `:` sub = `:` ).
      APPEND field TO fields.
    ENDLOOP.
*   Open SQL cannot sum digits that are stored as text. So the database
*   counts each value, and they are multiplied below.
    IF summed IS NOT INITIAL.
      APPEND summed TO fields.
    ENDIF.
    list = fields.
    IF counted = abap_true.
      keys = fields.
      APPEND `COUNT( * ) AS cnt` TO list.
    ENDIF.
    condition = in_clients( tab = tab only = only ).
    portion = lcl_system=>new_rows( tab = tab fields = fields ).
    ASSIGN portion->* TO <rows>.
    SELECT (list) FROM (tab) CLIENT SPECIFIED
        INTO CORRESPONDING FIELDS OF TABLE <rows> PACKAGE SIZE 10000
        WHERE (condition) GROUP BY (keys).
      LOOP AT <rows> ASSIGNING <row>.
        IF counted = abap_true.
          total-line = line_of( row = <row> columns = columns ).
          ASSIGN COMPONENT 'CNT' OF STRUCTURE <row> TO <value>.
          total-count = <value>.
          IF summed IS NOT INITIAL.
            ASSIGN COMPONENT summed OF STRUCTURE <row> TO <value>.
            total-sum = total-count * <value>.
          ENDIF.
          COLLECT total INTO totals.
        ELSEIF is_wanted( tab = tab row = <row> ) = abap_true.
          field = line_of( row = <row> columns = columns ).
          APPEND field TO rows.
        ENDIF.
      ENDLOOP.
    ENDSELECT.
  ENDMETHOD.

  METHOD in_clients.
*   The client is the first field of the type CLNT.
    DATA: depends TYPE dd02l-clidep, name TYPE dd03l-fieldname.
    DATA names LIKE STANDARD TABLE OF name WITH DEFAULT KEY.
    condition = only.
    SELECT SINGLE clidep FROM dd02l INTO depends
      WHERE tabname = tab AND as4local = 'A'.
*   The spool's number range is that of client 000.
    CHECK p_all = abap_false AND depends = abap_true AND tab <> `NRIV`.
    SELECT fieldname FROM dd03l INTO TABLE names
      WHERE tabname = tab AND as4local = 'A' AND datatype = 'CLNT'
      ORDER BY position.
    READ TABLE names INTO name INDEX 1.
    condition = |{ name } = '{ sy-mandt }'|.
    IF only IS NOT INITIAL.
      condition = |{ condition } AND ( { only } )|.
    ENDIF.
  ENDMETHOD.

  METHOD is_wanted.
*   Notes the runs, so that only their steps and logs follow.
    DATA: run TYPE tbtco, job TYPE ty_job.
    yes = abap_true.
    CHECK tab = `TBTCO` OR tab = `TBTCP`.
    MOVE-CORRESPONDING row TO run.
    job-name = run-jobname.
    job-count = run-jobcount.
    job-client = run-authckman.
    IF tab = `TBTCP`.
      READ TABLE jobs FROM job TRANSPORTING NO FIELDS.
      yes = boolc( sy-subrc = 0 ).
    ELSE.
      INSERT job INTO TABLE jobs.
      IF run-status = 'A' AND run-enddate >= recent
          AND ( p_all = abap_true OR job-client = sy-mandt ).
        APPEND job TO cancelled.
      ENDIF.
    ENDIF.
  ENDMETHOD.

  METHOD line_of.
    DATA: column TYPE string, field TYPE string, rule TYPE string.
    DATA: text TYPE string, length TYPE i, entry TYPE ty_alias.
    FIELD-SYMBOLS <value> TYPE any.
    LOOP AT columns INTO column.
      SPLIT column AT `:` INTO field rule.
      ASSIGN COMPONENT field OF STRUCTURE row TO <value>.
      text = |{ <value> }|.
      IF rule = `user` AND p_hide = abap_true AND text IS NOT INITIAL.
        READ TABLE aliases INTO entry WITH TABLE KEY user = text.
        IF sy-subrc <> 0.
          entry-user = text.
          entry-alias = |USER{ lines( aliases ) + 1 }|.
          INSERT entry INTO TABLE aliases.
        ENDIF.
        text = entry-alias.
      ELSEIF rule IS NOT INITIAL AND rule <> `user`.
        length = rule.
        length = nmin( val1 = length val2 = strlen( text ) ).
        text = text(length).
        IF text CO `0.`.
          CLEAR text.
        ENDIF.
      ENDIF.
      line = |{ line },{ cell( text ) }|.
    ENDLOOP.
    SHIFT line.
  ENDMETHOD.

  METHOD read_processes.
    DATA: servers TYPE ty_servers, server TYPE msxxlist.
    DATA: processes TYPE ty_processes, process TYPE wpinfo.
    DATA: line TYPE string, state TYPE string, status TYPE string.
    DATA error TYPE REF TO cx_root.
    TRY.
        IF lcl_system=>may_start( 'SM50' ) = abap_true.
          servers = lcl_system=>servers( ).
        ELSE.
          state = `refused`.
        ENDIF.
        LOOP AT servers INTO server.
          processes = lcl_system=>processes( server ).
          IF processes IS INITIAL.
            state = `failed`.
            note = |{ server-name } did not list its processes|.
          ENDIF.
          LOOP AT processes INTO process
              WHERE wp_typ = 'BGD' OR wp_typ = 'BTC'.
            status = `Run`.
            IF process-wp_istatus = 2.
              status = `Wait`.
            ENDIF.
            line = |{ cell( server-name ) },{ process-wp_no },BTC,|
              && |{ process-wp_pid },{ status },|
              && cell( process-wp_report ).
            APPEND line TO rows.
          ENDLOOP.
        ENDLOOP.
      CATCH cx_root INTO error.
        state = `failed`.
        note = error->get_text( ).
    ENDTRY.
    IF state IS INITIAL AND rows IS INITIAL.
      state = `failed`.
      note = `No background process was listed`.
    ENDIF.
    finish( name = `PROCESSES` state = state
      header = `INSTANCE,WP_NO,WP_TYP,WP_PID,WP_STATUS,WP_REPORT` ).
  ENDMETHOD.

  METHOD read_logs.
*   The error lines of the runs that were cancelled within 14 days.
    DATA: job TYPE ty_job, log TYPE ty_log, entry TYPE tbtc5.
    DATA: line TYPE string, state TYPE string, number TYPE i.
    DATA: error TYPE REF TO cx_root, has_read TYPE abap_bool.
    TRY.
        IF lcl_system=>may_start( 'SM37' ) = abap_false.
          state = `refused`.
          CLEAR cancelled.
        ENDIF.
        LOOP AT cancelled INTO job.
          log = lcl_system=>job_log( job ).
          IF log IS NOT INITIAL.
            has_read = abap_true.
          ENDIF.
          LOOP AT log INTO entry WHERE msgtype CA 'AEX'.
            number = sy-tabix.
*           A text may name a user.
            IF p_hide = abap_true.
              CLEAR entry-text.
            ENDIF.
            line = |{ cell( job-name ) },{ cell( job-count ) },|
              && |{ number },{ entry-enterdate },{ entry-entertime },|
              && |{ cell( entry-msgid ) },{ entry-msgno },|
              && |{ entry-msgtype },{ cell( entry-text ) }|.
            APPEND line TO rows.
          ENDLOOP.
        ENDLOOP.
        IF cancelled IS NOT INITIAL AND has_read = abap_false.
          state = `failed`.
          note = `No job log could be read`.
        ENDIF.
      CATCH cx_root INTO error.
        state = `failed`.
        note = error->get_text( ).
    ENDTRY.
    finish( name = `TBTCJOBLOG` state = state
      header = `JOBNAME,JOBCOUNT,LINENUMBER,ENTERDATE,ENTERTIME,`
        && `MSGID,MSGNO,MSGTYPE,MSGV1` ).
  ENDMETHOD.

  METHOD finish.
*   The manifest gets the number of rows, or why there are none.
    DATA line TYPE string.
    IF state IS INITIAL.
      line = |#data,{ name }|.
      APPEND line TO body.
      APPEND header TO body.
      APPEND LINES OF rows TO body.
      line = |#table,{ name },{ lines( rows ) },{ cell( note ) }|.
    ELSE.
      line = |#table,{ name },{ state },{ cell( note ) }|.
    ENDIF.
    APPEND line TO manifest.
    CLEAR: rows, totals, note.
  ENDMETHOD.

  METHOD cell.
    text = |{ value }|.
    IF text CA |,"#\r\n|.
      text = translate( val = text from = |\r\n| to = `  ` ).
      text = replace( val = text sub = `"` with = `""` occ = 0 ).
      text = |"{ text }"|.
    ENDIF.
  ENDMETHOD.
ENDCLASS.

DATA extract TYPE REF TO lcl_extract.

INITIALIZATION.
  t_jobs = 'Jobs, their error messages, and work processes'.
  t_spool = 'Spool (counts)'.
  t_idocs = 'IDocs (counts)'.
  t_other = 'PI messages and other technical tables (counts)'.
  t_buffer = 'Buffering settings of all tables'.
  t_all = 'All clients, and not only this one'.
  t_hide = 'Replace user names'.
  t_since = 'Only job runs that ended on or after'.
  t_folder = 'In the background: folder on the server'.

START-OF-SELECTION.
  CREATE OBJECT extract.
  extract->run( ).
