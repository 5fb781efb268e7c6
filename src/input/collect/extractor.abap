REPORT zbasiscope_extract.
* Writes one file with what basiscope needs to analyse this system.
*
* For the security officer:
* - It only reads. It changes no table, and calls no other system.
* - LCL_EXTRACT, at the end, lists every table and column that goes
*   into the file. None holds a payload or a password.
* - LCL_SYSTEM has all checks of authority, all calls of SAP's
*   functions and all native SQL. LCL_FILE has all file access.
* - LCL_TABLE reads with Open SQL, within a time budget. Each table
*   needs the user's authorisation to display it, as in SE16.
*
* It has run under a transpiler, and never in an SAP system.
* Try it in a sandbox first, and begin with the self-test.

DEFINE option.
  SELECTION-SCREEN BEGIN OF LINE.
  SELECTION-SCREEN COMMENT 1(50) &1 FOR FIELD &2.
  PARAMETERS &2 AS CHECKBOX DEFAULT &3.
  SELECTION-SCREEN END OF LINE.
END-OF-DEFINITION.
DEFINE figure.
  SELECTION-SCREEN BEGIN OF LINE.
  SELECTION-SCREEN COMMENT 1(50) &1 FOR FIELD &2.
  PARAMETERS &2 TYPE i DEFAULT &3.
  SELECTION-SCREEN END OF LINE.
END-OF-DEFINITION.

option t_test p_test ' '.
option t_view p_view ' '.
SELECTION-SCREEN SKIP.
option t_jobs p_jobs 'X'.
option t_spool p_spool 'X'.
option t_idocs p_idocs 'X'.
option t_other p_other 'X'.
option t_sizes p_sizes 'X'.
option t_setup p_setup 'X'.
option t_buffer p_buffer ' '.
option t_all p_all 'X'.
option t_hide p_hide ' '.
SELECTION-SCREEN SKIP.
option t_daily p_daily ' '.
figure t_wday p_wday 7.
figure t_table p_table 10.
figure t_total p_total 60.
SELECTION-SCREEN BEGIN OF LINE.
SELECTION-SCREEN COMMENT 1(50) t_since FOR FIELD p_since.
PARAMETERS p_since TYPE sy-datum.
SELECTION-SCREEN END OF LINE.
SELECTION-SCREEN BEGIN OF LINE.
SELECTION-SCREEN COMMENT 1(50) t_folder FOR FIELD p_folder.
PARAMETERS p_folder TYPE string LOWER CASE VISIBLE LENGTH 28.
SELECTION-SCREEN END OF LINE.

TYPES ty_texts TYPE STANDARD TABLE OF string WITH DEFAULT KEY.
TYPES ty_amount TYPE p LENGTH 16 DECIMALS 0.
TYPES: BEGIN OF ty_size,
         name       TYPE c LENGTH 128,
         records    TYPE ty_amount,
         bytes      TYPE ty_amount,
         memory     TYPE ty_amount,
         max_memory TYPE ty_amount,
         parts      TYPE ty_amount,
       END OF ty_size.
TYPES ty_sizes TYPE STANDARD TABLE OF ty_size WITH DEFAULT KEY.
TYPES ty_log TYPE STANDARD TABLE OF tbtc5 WITH DEFAULT KEY.
TYPES ty_servers TYPE STANDARD TABLE OF msxxlist WITH DEFAULT KEY.
TYPES ty_processes TYPE STANDARD TABLE OF wpinfo WITH DEFAULT KEY.
TYPES ty_values TYPE STANDARD TABLE OF rsparams WITH DEFAULT KEY.

* Ends one table of the file. The other tables go on.
CLASS lcx_stop DEFINITION INHERITING FROM cx_no_check FINAL.
  PUBLIC SECTION.
    DATA: state TYPE string, note TYPE string.
    CLASS-METHODS now IMPORTING state TYPE string
      note TYPE string OPTIONAL.
ENDCLASS.

CLASS lcx_stop IMPLEMENTATION.
  METHOD now.
    DATA halt TYPE REF TO lcx_stop.
    CREATE OBJECT halt.
    halt->state = state.
    halt->note = note.
    RAISE EXCEPTION halt.
  ENDMETHOD.
ENDCLASS.

CLASS lcl_system DEFINITION FINAL.
  PUBLIC SECTION.
    CLASS-METHODS need_table IMPORTING tab TYPE string.
    CLASS-METHODS need_transaction IMPORTING code TYPE sy-tcode.
    CLASS-METHODS need_logs.
    CLASS-METHODS is_job_admin RETURNING VALUE(yes) TYPE abap_bool.
    CLASS-METHODS seconds RETURNING VALUE(now) TYPE ty_amount.
    CLASS-METHODS sizes RETURNING VALUE(list) TYPE ty_sizes
      RAISING cx_sql_exception.
    CLASS-METHODS hosts RETURNING VALUE(list) TYPE ty_sizes
      RAISING cx_sql_exception.
    CLASS-METHODS job_log IMPORTING job TYPE tbtco
      RETURNING VALUE(log) TYPE ty_log.
    CLASS-METHODS servers RETURNING VALUE(list) TYPE ty_servers.
    CLASS-METHODS processes IMPORTING server TYPE msxxlist
      RETURNING VALUE(list) TYPE ty_processes.
    CLASS-METHODS variant IMPORTING program TYPE string name TYPE string
      RETURNING VALUE(list) TYPE ty_values.
    CLASS-METHODS instances IMPORTING mode TYPE any
      RETURNING VALUE(rows) TYPE REF TO data.
    CLASS-METHODS buffers IMPORTING server TYPE msxxlist
      RETURNING VALUE(rows) TYPE REF TO data.
  PRIVATE SECTION.
    CLASS-METHODS native IMPORTING sql TYPE string views TYPE string
      RETURNING VALUE(list) TYPE ty_sizes RAISING cx_sql_exception.
ENDCLASS.

CLASS lcl_system IMPLEMENTATION.
  METHOD need_table.
    DATA: name TYPE dd25v-viewname, category TYPE dd02l-tabclass.
    SELECT SINGLE tabclass FROM dd02l INTO category
      WHERE tabname = tab AND as4local = 'A'.
    IF sy-subrc <> 0 OR category = 'INTTAB'.
      lcx_stop=>now( `absent` ).
    ENDIF.
    name = tab.
    CALL FUNCTION 'VIEW_AUTHORITY_CHECK'
      EXPORTING view_action = 'S' view_name = name
                no_warning_for_clientindep = 'X'
      EXCEPTIONS OTHERS = 1.
    IF sy-subrc <> 0.
      lcx_stop=>now( state = `refused` note = |S_TABU_NAM { tab }| ).
    ENDIF.
  ENDMETHOD.

  METHOD need_transaction.
    AUTHORITY-CHECK OBJECT 'S_TCODE' ID 'TCD' FIELD code.
    IF sy-subrc <> 0.
      lcx_stop=>now( state = `refused` note = |S_TCODE { code }| ).
    ENDIF.
  ENDMETHOD.

  METHOD need_logs.
    AUTHORITY-CHECK OBJECT 'S_BTCH_JOB'
      ID 'JOBACTION' FIELD 'PROT' ID 'JOBGROUP' DUMMY.
    IF sy-subrc <> 0.
      lcx_stop=>now( state = `refused` note = `S_BTCH_JOB PROT` ).
    ENDIF.
  ENDMETHOD.

  METHOD is_job_admin.
    AUTHORITY-CHECK OBJECT 'S_BTCH_ADM' ID 'BTCADMIN' FIELD 'Y'.
    yes = boolc( sy-subrc = 0 ).
  ENDMETHOD.

  METHOD seconds.
*   In UTC, so that a clock change uses up no budget.
    DATA: stamp TYPE timestamp, text TYPE string.
    DATA: day TYPE d, clock TYPE t, days TYPE i, rest TYPE i.
    GET TIME STAMP FIELD stamp.
    text = |{ stamp }|.
    day = text(8).
    clock = text+8(6).
    days = day.
    rest = clock.
    now = days * 86400 + rest.
  ENDMETHOD.

  METHOD sizes.
*   The tables of the own schema from 10 MB on, with their indexes.
    DATA: sql TYPE string, views TYPE string.
    CASE sy-dbsys.
      WHEN 'HDB'.
        views = `M_TABLES M_TABLE_PERSISTENCE_STATISTICS M_CS_TABLES`.
        sql = `SELECT t.TABLE_NAME, t.RECORD_COUNT, p.DISK_SIZE,`
          && ` COALESCE(c.M, t.TABLE_SIZE),`
          && ` COALESCE(c.E, t.TABLE_SIZE), COALESCE(c.N, 1)`
          && ` FROM SYS.M_TABLES t`
          && ` JOIN SYS.M_TABLE_PERSISTENCE_STATISTICS p`
          && ` ON p.SCHEMA_NAME = t.SCHEMA_NAME`
          && ` AND p.TABLE_NAME = t.TABLE_NAME`
          && ` LEFT JOIN (SELECT TABLE_NAME, COUNT(*) AS N,`
          && ` SUM(MEMORY_SIZE_IN_TOTAL) AS M,`
          && ` SUM(ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL) AS E`
          && ` FROM SYS.M_CS_TABLES WHERE SCHEMA_NAME = CURRENT_SCHEMA`
          && ` GROUP BY TABLE_NAME) c ON c.TABLE_NAME = t.TABLE_NAME`
          && ` WHERE t.SCHEMA_NAME = CURRENT_SCHEMA`
          && ` AND p.DISK_SIZE >= 10485760`.
      WHEN 'ORACLE'.
        views = `USER_TABLES USER_INDEXES USER_LOBS USER_SEGMENTS`.
        sql = `SELECT t.TABLE_NAME, COALESCE(t.NUM_ROWS, -1),`
          && ` SUM(s.BYTES), 0, 0, 0 FROM USER_TABLES t JOIN`
          && ` (SELECT TABLE_NAME, TABLE_NAME AS N FROM USER_TABLES`
          && ` UNION SELECT TABLE_NAME, INDEX_NAME FROM USER_INDEXES`
          && ` UNION SELECT TABLE_NAME, SEGMENT_NAME FROM USER_LOBS) p`
          && ` ON p.TABLE_NAME = t.TABLE_NAME`
          && ` JOIN USER_SEGMENTS s ON s.SEGMENT_NAME = p.N`
          && ` GROUP BY t.TABLE_NAME, t.NUM_ROWS`
          && ` HAVING SUM(s.BYTES) >= 10485760`.
      WHEN 'MSS'.
        views = `TABLES DM_DB_PARTITION_STATS`.
        sql = `SELECT t.name, SUM(CASE WHEN p.index_id < 2`
          && ` THEN p.row_count ELSE 0 END),`
          && ` SUM(p.reserved_page_count) * 8192, 0, 0, 0`
          && ` FROM sys.dm_db_partition_stats p`
          && ` JOIN sys.tables t ON t.object_id = p.object_id`
          && ` WHERE t.schema_id = SCHEMA_ID() GROUP BY t.name`
          && ` HAVING SUM(p.reserved_page_count) >= 1280`.
      WHEN 'DB6'.
        views = `TABLES ADMINTABINFO`.
        sql = `SELECT N, R, 1024 * K, 0, 0, 0 FROM (SELECT`
          && ` t.TABNAME AS N, t.CARD AS R, SUM(a.DATA_OBJECT_P_SIZE`
          && ` + a.INDEX_OBJECT_P_SIZE + a.LONG_OBJECT_P_SIZE`
          && ` + a.LOB_OBJECT_P_SIZE + a.XML_OBJECT_P_SIZE`
          && ` + a.COL_OBJECT_P_SIZE) AS K`
          && ` FROM SYSCAT.TABLES t JOIN SYSIBMADM.ADMINTABINFO a`
          && ` ON a.TABSCHEMA = t.TABSCHEMA AND a.TABNAME = t.TABNAME`
          && ` WHERE t.TABSCHEMA = CURRENT_SCHEMA`
          && ` GROUP BY t.TABNAME, t.CARD) z WHERE K >= 10240`.
      WHEN OTHERS.
        lcx_stop=>now( `absent` ).
    ENDCASE.
    list = native( sql = sql views = views ).
  ENDMETHOD.

  METHOD hosts.
*   MEMORY is what HANA uses on a host, and MAX_MEMORY its limit.
    IF sy-dbsys <> 'HDB'.
      lcx_stop=>now( `absent` ).
    ENDIF.
    list = native( views = `M_HOST_RESOURCE_UTILIZATION`
      sql = `SELECT HOST, 0, 0, INSTANCE_TOTAL_MEMORY_USED_SIZE,`
        && ` ALLOCATION_LIMIT, 0`
        && ` FROM SYS.M_HOST_RESOURCE_UTILIZATION` ).
  ENDMETHOD.

  METHOD native.
*   Native SQL checks no authorisation by itself.
    DATA: names TYPE ty_texts, name TYPE c LENGTH 40.
    DATA: statement TYPE REF TO cl_sql_statement.
    DATA: result TYPE REF TO cl_sql_result_set, target TYPE REF TO data.
    SPLIT views AT ` ` INTO TABLE names.
    LOOP AT names INTO name.
      AUTHORITY-CHECK OBJECT 'S_TABU_SQL' ID 'ACTVT' FIELD '33'
        ID 'DBSID' DUMMY ID 'TABOWNER' DUMMY ID 'TABLE' FIELD name.
      IF sy-subrc <> 0.
        lcx_stop=>now( state = `refused` note = |S_TABU_SQL { name }| ).
      ENDIF.
    ENDLOOP.
    CREATE OBJECT statement.
    result = statement->execute_query( sql ).
    GET REFERENCE OF list INTO target.
    result->set_param_table( target ).
    result->next_package( ).
    result->close( ).
  ENDMETHOD.

  METHOD job_log.
    CALL FUNCTION 'BP_JOBLOG_READ'
      EXPORTING client = job-authckman jobname = job-jobname
                jobcount = job-jobcount
      TABLES joblogtbl = log
      EXCEPTIONS error_message = 1 OTHERS = 2.
    IF sy-subrc <> 0.
      CLEAR log.
    ENDIF.
  ENDMETHOD.

  METHOD servers.
    CALL FUNCTION 'TH_SERVER_LIST'
      TABLES list = list
      EXCEPTIONS error_message = 1 OTHERS = 2.
    IF sy-subrc <> 0 OR list IS INITIAL.
      lcx_stop=>now( state = `failed` note = `TH_SERVER_LIST` ).
    ENDIF.
  ENDMETHOD.

  METHOD processes.
    CALL FUNCTION 'TH_WPINFO'
      EXPORTING srvname = server-name
      TABLES wplist = list
      EXCEPTIONS error_message = 1 OTHERS = 2.
    IF sy-subrc <> 0 OR list IS INITIAL.
      lcx_stop=>now( state = `failed`
        note = |{ server-name } did not list its processes| ).
    ENDIF.
  ENDMETHOD.

  METHOD variant.
    DATA: report TYPE sy-repid, slset TYPE sy-slset.
    report = program.
    slset = name.
    CALL FUNCTION 'RS_VARIANT_CONTENTS'
      EXPORTING report = report variant = slset
      TABLES valutab = list
      EXCEPTIONS error_message = 1 OTHERS = 2.
    IF sy-subrc <> 0.
      CLEAR list.
    ENDIF.
  ENDMETHOD.

  METHOD instances.
    DATA subrc TYPE sy-subrc.
    FIELD-SYMBOLS <rows> TYPE STANDARD TABLE.
    CREATE DATA rows TYPE STANDARD TABLE OF ('SPFID').
    ASSIGN rows->* TO <rows>.
    CALL FUNCTION 'RZL_GET_BA_DESCR'
      EXPORTING betriebsart_name = mode
      IMPORTING subrc = subrc
      TABLES instance_description_table = <rows>
      EXCEPTIONS error_message = 1 OTHERS = 2.
    IF sy-subrc <> 0 OR subrc <> 0.
      lcx_stop=>now( state = `failed` note = `RZL_GET_BA_DESCR` ).
    ENDIF.
  ENDMETHOD.

  METHOD buffers.
*   The function's own definition gives the type of its rows.
    DATA: name TYPE c LENGTH 132, cond TYPE string.
    FIELD-SYMBOLS <rows> TYPE STANDARD TABLE.
    cond = `FUNCNAME = 'SAPTUNE_GET_SUMMARY_STATISTIC'`
      && ` AND PARAMETER = 'BUFFER_STATISTIC_64'`.
    SELECT SINGLE ('STRUCTURE') FROM ('FUPARAREF') INTO name
      WHERE (cond).
    IF sy-subrc <> 0.
      lcx_stop=>now( `absent` ).
    ENDIF.
    CREATE DATA rows TYPE STANDARD TABLE OF (name).
    ASSIGN rows->* TO <rows>.
    CALL FUNCTION 'SAPTUNE_GET_SUMMARY_STATISTIC'
      DESTINATION server-name
      TABLES buffer_statistic_64 = <rows>
      EXCEPTIONS system_failure = 1 communication_failure = 2
                 OTHERS = 3.
    IF sy-subrc <> 0.
      lcx_stop=>now( state = `failed`
        note = |{ server-name } did not list its buffers| ).
    ENDIF.
  ENDMETHOD.
ENDCLASS.

* In the background, the rows go to a hidden file as they come. ABAP
* cannot rename a file, so they are copied behind the manifest at the
* end. The preview and the self-test keep no row.
CLASS lcl_file DEFINITION FINAL.
  PUBLIC SECTION.
    CLASS-DATA manifest TYPE ty_texts READ-ONLY.
    CLASS-METHODS open.
    CLASS-METHODS put IMPORTING line TYPE string.
    CLASS-METHODS announce IMPORTING line TYPE string.
    CLASS-METHODS close.
  PRIVATE SECTION.
    CLASS-DATA: path TYPE string, draft TYPE string, body TYPE ty_texts.
    CLASS-METHODS create IMPORTING name TYPE string.
    CLASS-METHODS copy.
    CLASS-METHODS give_up IMPORTING why TYPE string.
ENDCLASS.

CLASS lcl_file IMPLEMENTATION.
  METHOD open.
*   A wrong folder should show before the tables are read.
    DATA: name TYPE string, file TYPE string, folder TYPE string.
    name = |basiscope_{ sy-sysid }_{ sy-datum }_{ sy-uzeit }|.
    IF p_folder IS NOT INITIAL.
      folder = p_folder && `/`.
    ENDIF.
    IF p_test = abap_true OR p_view = abap_true.
      CHECK p_test = abap_true AND p_folder IS NOT INITIAL.
      draft = |{ folder }.{ name }.part|.
      create( draft ).
      CLOSE DATASET draft.
      DELETE DATASET draft.
    ELSEIF sy-batch = abap_true.
      path = |{ folder }{ name }.txt|.
      draft = |{ folder }.{ name }.part|.
      create( draft ).
    ELSE.
      cl_gui_frontend_services=>file_save_dialog(
        EXPORTING default_file_name = name && `.txt`
        CHANGING filename = file path = folder fullpath = path
        EXCEPTIONS OTHERS = 1 ).
      IF sy-subrc <> 0 OR path IS INITIAL.
        give_up( `No file was chosen` ).
      ENDIF.
    ENDIF.
  ENDMETHOD.

  METHOD create.
    DATA error TYPE REF TO cx_root.
    TRY.
        OPEN DATASET name FOR OUTPUT IN TEXT MODE ENCODING UTF-8.
        IF sy-subrc <> 0.
          give_up( |{ name } cannot be opened| ).
        ENDIF.
      CATCH cx_root INTO error.
        give_up( error->get_text( ) ).
    ENDTRY.
  ENDMETHOD.

  METHOD put.
    CHECK path IS NOT INITIAL.
    IF draft IS INITIAL.
      APPEND line TO body.
    ELSE.
      TRANSFER line TO draft.
    ENDIF.
  ENDMETHOD.

  METHOD announce.
    APPEND line TO manifest.
  ENDMETHOD.

  METHOD close.
    DATA: error TYPE REF TO cx_root, text TYPE ty_texts.
    CHECK path IS NOT INITIAL.
    IF draft IS INITIAL.
      text = manifest.
      APPEND LINES OF body TO text.
      APPEND `#end` TO text.
      cl_gui_frontend_services=>gui_download(
        EXPORTING filename = path codepage = '4110'
        CHANGING data_tab = text
        EXCEPTIONS OTHERS = 1 ).
      IF sy-subrc <> 0.
        give_up( `The file was not saved` ).
      ENDIF.
      RETURN.
    ENDIF.
    TRY.
        copy( ).
        DELETE DATASET draft.
      CATCH cx_root INTO error.
        DELETE DATASET: draft, path.
        give_up( error->get_text( ) ).
    ENDTRY.
  ENDMETHOD.

  METHOD copy.
    DATA line TYPE string.
    CLOSE DATASET draft.
    OPEN DATASET draft FOR INPUT IN TEXT MODE ENCODING UTF-8.
    create( path ).
    LOOP AT manifest INTO line.
      TRANSFER line TO path.
    ENDLOOP.
    READ DATASET draft INTO line.
    WHILE sy-subrc = 0.
      TRANSFER line TO path.
      READ DATASET draft INTO line.
    ENDWHILE.
    TRANSFER `#end` TO path.
    CLOSE DATASET: path, draft.
  ENDMETHOD.

  METHOD give_up.
    MESSAGE why TYPE 'E'.
  ENDMETHOD.
ENDCLASS.

* One table of the file. LCL_EXTRACT explains its query.
CLASS lcl_table DEFINITION.
  PUBLIC SECTION.
    TYPES: BEGIN OF ty_query,
             name    TYPE string,
             tab     TYPE string,
             columns TYPE string,
             counted TYPE abap_bool,
             summed  TYPE string,
             only    TYPE string,
             twin    TYPE string,
             joined  TYPE string,
             link    TYPE string,
             weekly  TYPE abap_bool,
           END OF ty_query.
    CLASS-DATA: today TYPE d, begun TYPE t, run_end TYPE ty_amount.
*   The slow counts are read, and all job runs.
    CLASS-DATA is_full_run TYPE abap_bool.
*   The database's statistics, for the preview.
    CLASS-DATA statistics TYPE ty_sizes.
    DATA query TYPE ty_query.
    METHODS add.
  PROTECTED SECTION.
*   So many rows may travel at once.
    CONSTANTS at_once TYPE i VALUE 10000.
    TYPES: BEGIN OF ty_column,
             name   TYPE string,
             rule   TYPE string,
             owner  TYPE string,
             sql    TYPE string,
             kind   TYPE dd03l-datatype,
*            SQL cannot cut it, so it is counted by ranges.
             is_cut TYPE abap_bool,
           END OF ty_column.
    TYPES ty_columns TYPE STANDARD TABLE OF ty_column WITH DEFAULT KEY.
    TYPES: BEGIN OF ty_total,
             line  TYPE string,
             count TYPE ty_amount,
             sum   TYPE ty_amount,
           END OF ty_total.
    TYPES ty_totals TYPE HASHED TABLE OF ty_total WITH UNIQUE KEY line.
    DATA: columns TYPE ty_columns, source TYPE string, base TYPE string.
    DATA: totals TYPE ty_totals, deadline TYPE ty_amount.
    DATA: written TYPE i, is_cut_short TYPE abap_bool.
    METHODS prepare.
    METHODS read RAISING cx_sql_exception.
    METHODS columns_of IMPORTING names TYPE string
      RETURNING VALUE(list) TYPE ty_columns.
    METHODS heading IMPORTING list TYPE ty_columns
      RETURNING VALUE(line) TYPE string.
    METHODS begin IMPORTING header TYPE string.
    METHODS put IMPORTING line TYPE string.
    METHODS remark IMPORTING kind TYPE string detail TYPE any OPTIONAL.
    METHODS is_late RETURNING VALUE(yes) TYPE abap_bool.
    METHODS patience IMPORTING pass TYPE ty_amount
      RETURNING VALUE(seconds) TYPE ty_amount.
    METHODS both IMPORTING one TYPE string other TYPE string
      RETURNING VALUE(cond) TYPE string.
    METHODS some_rows IMPORTING list TYPE ty_columns cond TYPE string
      most TYPE i order TYPE string OPTIONAL
      counted TYPE abap_bool DEFAULT abap_false
      RETURNING VALUE(rows) TYPE REF TO data.
    METHODS count.
    METHODS flush IMPORTING cells TYPE string OPTIONAL.
    METHODS line_of IMPORTING row TYPE any list TYPE ty_columns
      RETURNING VALUE(line) TYPE string.
    METHODS value_of IMPORTING row TYPE any field TYPE string
      RETURNING VALUE(text) TYPE string.
    METHODS cell IMPORTING value TYPE any
      RETURNING VALUE(text) TYPE string.
  PRIVATE SECTION.
    TYPES: BEGIN OF ty_alias,
             user  TYPE string,
             alias TYPE string,
           END OF ty_alias.
    CLASS-DATA aliases TYPE HASHED TABLE OF ty_alias
      WITH UNIQUE KEY user.
    DATA: note TYPE string, remarks TYPE ty_texts, sum TYPE ty_column.
    DATA: sums_here TYPE abap_bool, uncounted TYPE ty_amount.
    DATA: exact_until TYPE ty_amount, is_rough TYPE abap_bool.
    METHODS text_of IMPORTING error TYPE REF TO cx_root
      RETURNING VALUE(text) TYPE string.
    METHODS use IMPORTING tab TYPE string.
    METHODS rows_in_statistics RETURNING VALUE(text) TYPE string.
    METHODS new_rows IMPORTING list TYPE ty_columns
      RETURNING VALUE(rows) TYPE REF TO data.
    METHODS clauses IMPORTING list TYPE ty_columns
      counted TYPE abap_bool
      EXPORTING fields TYPE ty_texts keys TYPE ty_texts.
    METHODS pass IMPORTING cond TYPE string
      uncut TYPE abap_bool DEFAULT abap_false.
    METHODS count_ranges IMPORTING cond TYPE string after TYPE i.
    METHODS highest IMPORTING column TYPE ty_column cond TYPE string
      RETURNING VALUE(text) TYPE string.
    METHODS range_start IMPORTING top TYPE string
      RETURNING VALUE(start) TYPE string.
    METHODS start_of IMPORTING text TYPE string rule TYPE string
      RETURNING VALUE(start) TYPE string.
ENDCLASS.

CLASS lcl_table IMPLEMENTATION.
  METHOD add.
*   The manifest gets the number of rows, or why there are none.
    DATA: state TYPE string, halt TYPE REF TO lcx_stop.
    DATA: error TYPE REF TO cx_root, line TYPE string.
    deadline = lcl_system=>seconds( ) + p_table * 60.
    deadline = nmin( val1 = deadline val2 = run_end ).
    TRY.
        IF query-weekly = abap_true AND is_full_run = abap_false.
          lcx_stop=>now( `weekly` ).
        ELSEIF is_late( ) = abap_true.
          lcx_stop=>now( `late` ).
        ENDIF.
        prepare( ).
        IF p_view = abap_true.
          lcx_stop=>now( state = `to read`
                         note = rows_in_statistics( ) ).
        ENDIF.
        read( ).
        state = |{ written }|.
        IF p_test = abap_true.
          state = `ok`.
        ELSEIF is_cut_short = abap_true.
          remark( `cut` ).
        ENDIF.
      CATCH lcx_stop INTO halt.
        state = halt->state.
        note = halt->note.
      CATCH cx_root INTO error.
        state = `failed`.
        note = text_of( error ).
    ENDTRY.
    lcl_file=>announce(
      |#table,{ query-name },{ state },{ cell( note ) }| ).
    LOOP AT remarks INTO line.
      lcl_file=>announce( line ).
    ENDLOOP.
  ENDMETHOD.

  METHOD text_of.
*   A method passes an exception on inside another. The text of a
*   failed conversion would quote the value.
    DATA cause TYPE REF TO cx_root.
    DATA conversion TYPE REF TO cx_sy_conversion_error.
    cause = error.
    WHILE cause->previous IS BOUND.
      cause = cause->previous.
    ENDWHILE.
    TRY.
        conversion ?= cause.
        text = `A value cannot be converted`.
      CATCH cx_sy_move_cast_error.
        text = cause->get_text( ).
    ENDTRY.
  ENDMETHOD.

  METHOD prepare.
    DATA: names TYPE ty_texts, name TYPE string, word TYPE string.
    DATA list TYPE ty_columns.
    use( query-tab ).
    IF query-joined IS NOT INITIAL.
      lcl_system=>need_table( query-joined ).
      source = |{ source } INNER JOIN { query-joined }|.
      SPLIT query-link AT ` ` INTO TABLE names.
      word = `ON`.
      LOOP AT names INTO name.
        source = |{ source } { word } { query-tab }~{ name }|
          && | = { query-joined }~{ name }|.
        word = `AND`.
      ENDLOOP.
    ENDIF.
    columns = columns_of( query-columns ).
    IF columns IS INITIAL.
      lcx_stop=>now( state = `failed` note = `It has no known field` ).
    ENDIF.
*   Open SQL cannot sum digits that are stored as text.
    list = columns_of( query-summed ).
    DELETE list WHERE kind = 'CHAR' OR kind = 'NUMC'.
    READ TABLE list INTO sum INDEX 1.
  ENDMETHOD.

  METHOD use.
    DATA: head TYPE dd02l, name TYPE dd03l-fieldname.
    DATA names LIKE STANDARD TABLE OF name WITH DEFAULT KEY.
    lcl_system=>need_table( tab ).
    SELECT SINGLE * FROM dd02l INTO head
      WHERE tabname = tab AND as4local = 'A'.
    IF query-counted = abap_true
        AND ( head-tabclass = 'CLUSTER' OR head-tabclass = 'POOL' ).
      lcx_stop=>now( `uncountable` ).
    ENDIF.
    source = tab.
    base = query-only.
    SELECT fieldname FROM dd03l INTO TABLE names
      WHERE tabname = tab AND as4local = 'A' AND keyflag = 'X'
      ORDER BY position.
    DELETE names WHERE table_line CA '.'.
    READ TABLE names INTO name INDEX 1.
*   The spool's requests are of all clients, so its objects and its
*   number range must be too.
    IF p_all = abap_false AND head-clidep = abap_true
        AND tab <> `TST01` AND tab <> `NRIV`.
      base = both( one = |{ tab }~{ name } = '{ sy-mandt }'|
                   other = base ).
      remark( kind = `client` detail = sy-mandt ).
    ENDIF.
*   The self-test sends the real statements. No key is NULL, so the
*   database need not read a row for them.
    IF p_test = abap_true AND query-counted = abap_true.
      base = both( one = |{ name } IS NULL| other = base ).
    ENDIF.
  ENDMETHOD.

  METHOD columns_of.
*   Those that this release has. The others are noted.
    DATA: words TYPE ty_texts, word TYPE string, field TYPE dd03l.
    DATA column TYPE ty_column.
    SPLIT names AT ` ` INTO TABLE words.
    LOOP AT words INTO word.
      CLEAR column.
      SPLIT word AT `:` INTO column-name column-rule.
      SELECT SINGLE * FROM dd03l INTO field WHERE tabname = query-tab
        AND fieldname = column-name AND as4local = 'A'.
      IF sy-subrc <> 0.
        SELECT SINGLE * FROM dd03l INTO field
          WHERE tabname = query-joined
          AND fieldname = column-name AND as4local = 'A'.
      ENDIF.
      IF sy-subrc <> 0.
        note = |{ note } { column-name }|.
        CONTINUE.
      ENDIF.
      column-owner = field-tabname.
      column-kind = field-datatype.
      column-sql = column-name.
      IF query-joined IS NOT INITIAL.
        column-sql = |{ column-owner }~{ column-name }|.
      ENDIF.
      column-is_cut = boolc( column-rule IS NOT INITIAL
        AND column-rule <> `user` AND column-kind <> 'DATS' ).
      APPEND column TO list.
    ENDLOOP.
  ENDMETHOD.

  METHOD rows_in_statistics.
    DATA size TYPE ty_size.
    READ TABLE statistics INTO size WITH KEY name = query-name.
    IF sy-subrc = 0 AND size-records >= 0.
      text = |{ size-records } rows|.
    ELSEIF sy-subrc <> 0 AND statistics IS NOT INITIAL
        AND query-name = query-tab.
      text = `under 10 MB`.
    ENDIF.
  ENDMETHOD.

  METHOD read.
    DATA: header TYPE string, halt TYPE REF TO lcx_stop.
    header = heading( columns ).
    IF query-counted = abap_false.
      begin( header ).
      pass( base ).
      RETURN.
    ENDIF.
    header = header && `,COUNT`.
    IF sum IS NOT INITIAL.
      header = |{ header },{ sum-name }|.
    ENDIF.
    begin( header ).
    count( ).
    flush( ).
    CHECK query-twin IS NOT INITIAL.
    TRY.
        use( query-twin ).
        count( ).
        flush( ).
      CATCH lcx_stop INTO halt.
        IF halt->state <> `absent`.
          RAISE EXCEPTION halt.
        ENDIF.
    ENDTRY.
  ENDMETHOD.

  METHOD count.
*   The first pass is the whole count, unless a column must be cut.
*   Then it only tells how many rows there are, and what a pass costs.
    DATA: took TYPE ty_amount, column TYPE ty_column.
    DATA: rows TYPE REF TO data, error TYPE REF TO cx_root.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    took = lcl_system=>seconds( ).
    uncounted = 0.
    TRY.
        pass( base ).
      CATCH cx_root INTO error.
        IF sum IS INITIAL.
          lcx_stop=>now( state = `failed` note = text_of( error ) ).
        ENDIF.
*       Some databases cannot sum INT4 beyond 2^31. They count each
*       value, and it is multiplied here.
        sums_here = abap_true.
        CLEAR: totals, uncounted.
        pass( base ).
    ENDTRY.
    took = lcl_system=>seconds( ) - took.
    IF p_test = abap_true.
      rows = some_rows( list = columns cond = `` most = 3 ).
      ASSIGN rows->* TO <rows>.
      LOOP AT <rows> ASSIGNING <row>.
        put( line_of( row = <row> list = columns ) ).
      ENDLOOP.
      LOOP AT columns INTO column WHERE is_cut = abap_true.
        remark( kind = column-name detail = column-kind ).
        highest( column = column cond = both( one = base
          other = |{ column-sql } < '{ today }000000'| ) ).
      ENDLOOP.
    ENDIF.
    READ TABLE columns WITH KEY is_cut = abap_true
      TRANSPORTING NO FIELDS.
    CHECK sy-subrc = 0.
    IF is_late( ) = abap_true OR is_cut_short = abap_true.
      lcx_stop=>now( `late` ).
    ENDIF.
    CLEAR totals.
    uncounted = 0 - uncounted.
    exact_until = lcl_system=>seconds( ) + patience( took ).
    count_ranges( cond = base after = 0 ).
  ENDMETHOD.

  METHOD patience.
*   How long the passes over small ranges may take together. With an
*   index, all of them cost about one whole pass. Without one, each
*   does, and they end after ten. HANA needs no index for them.
    seconds = ( deadline - lcl_system=>seconds( ) ) / 2.
    IF sy-dbsys <> 'HDB' AND seconds > 60 AND seconds > 10 * pass.
      seconds = nmax( val1 = 60 val2 = 10 * pass ).
    ENDIF.
  ENDMETHOD.

  METHOD count_ranges.
*   Takes one day or prefix after the other off the top of the next
*   column that must be cut. A group gets its highest value.
    DATA: column TYPE ty_column, place TYPE i, day TYPE d.
    DATA: top TYPE string, start TYPE string, zeros TYPE string.
    DATA: low TYPE string, below TYPE string, rest TYPE string.
    DATA before TYPE ty_amount.
    LOOP AT columns INTO column WHERE is_cut = abap_true.
      place = sy-tabix.
      IF place > after.
        EXIT.
      ENDIF.
    ENDLOOP.
    IF place <= after.
      pass( cond ).
      RETURN.
    ENDIF.
    below = cond.
    rest = cond.
    WHILE after > 0 OR uncounted > at_once.
      IF top IS INITIAL.
        top = highest( column = column cond = below ).
*       A number is filled up with zeros after its day.
        zeros = substring_before( val = top && `.` sub = `.` ).
        IF column-kind = 'CHAR' OR column-rule <> `day`
            OR strlen( zeros ) < 8.
          CLEAR zeros.
        ELSE.
          zeros = repeat( val = `0` occ = strlen( zeros ) - 8 ).
        ENDIF.
        top = start_of( text = top rule = column-rule ).
      ENDIF.
      IF after = 0 AND column-rule = `day`.
        start = range_start( top ).
      ELSEIF is_late( ) = abap_true.
        lcx_stop=>now( `late` ).
      ELSE.
        start = top.
      ENDIF.
      IF start IS INITIAL.
        count_ranges( cond = rest after = place ).
        RETURN.
      ENDIF.
      low = replace( val = start sub = `'` with = `''` occ = 0 ).
      low = |'{ low }{ zeros }'|.
      before = uncounted.
      count_ranges( after = place cond = both( one = below
        other = |{ column-sql } >= { low }| ) ).
      IF lines( totals ) > at_once.
        flush( ).
      ENDIF.
      below = both( one = cond other = |{ column-sql } < { low }| ).
      rest = both( one = cond
        other = |{ column-sql } < { low } OR { column-sql } IS NULL| ).
*     After a day with rows, the day before is worth a try.
      CLEAR top.
      IF after = 0 AND column-rule = `day` AND uncounted < before
          AND start CO '0123456789' AND start <= today.
        day = start.
        day = day - 1.
        IF day > '19000101'.
          top = day.
        ENDIF.
      ENDIF.
    ENDWHILE.
    pass( cond = rest uncut = abap_true ).
  ENDMETHOD.

  METHOD range_start.
*   TOP itself while there is time. After that the ranges end at the
*   usual retentions, and when time is up, one range takes the rest.
    DATA: ages TYPE ty_texts, age TYPE i, day TYPE d.
    start = top.
    CHECK top IS NOT INITIAL AND top < today.
    CHECK lcl_system=>seconds( ) > exact_until.
    IF is_rough = abap_false.
      is_rough = abap_true.
      day = top.
      day = day + 1.
      remark( kind = `range` detail = day ).
    ENDIF.
    CLEAR start.
    CHECK is_late( ) = abap_false.
    SPLIT `7 14 30 60 90 180 365 730` AT ` ` INTO TABLE ages.
    LOOP AT ages INTO age.
      day = today - age.
      IF day <= top.
        start = day.
        remark( kind = `range` detail = day ).
        RETURN.
      ENDIF.
    ENDLOOP.
  ENDMETHOD.

  METHOD highest.
    DATA: list TYPE ty_columns, rows TYPE REF TO data.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    APPEND column TO list.
    rows = some_rows( list = list cond = cond most = 1
                      counted = abap_true ).
    ASSIGN rows->* TO <rows>.
    LOOP AT <rows> ASSIGNING <row>.
      text = value_of( row = <row> field = column-name ).
    ENDLOOP.
  ENDMETHOD.

  METHOD pass.
*   One statement. Its rows go to the file, and its counts to TOTALS.
    CONSTANTS most_totals TYPE i VALUE 1000000.
    DATA: list TYPE ty_columns, fields TYPE ty_texts.
    DATA: keys TYPE ty_texts, field TYPE string, most TYPE i.
    DATA: portion TYPE REF TO data, total TYPE ty_total.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    FIELD-SYMBOLS <column> TYPE ty_column.
    list = columns.
    IF uncut = abap_true.
      LOOP AT list ASSIGNING <column>.
        <column>-is_cut = abap_false.
      ENDLOOP.
    ENDIF.
    IF sum IS NOT INITIAL AND sums_here = abap_true.
      APPEND sum TO list.
    ENDIF.
    clauses( EXPORTING list = list counted = query-counted
             IMPORTING fields = fields keys = keys ).
    IF sum IS NOT INITIAL AND sums_here = abap_false.
      field = |SUM( { sum-sql } ) AS amount|.
      APPEND field TO fields.
    ENDIF.
    IF p_test = abap_true.
      most = 3.
    ENDIF.
    portion = new_rows( list ).
    ASSIGN portion->* TO <rows>.
    SELECT (fields) FROM (source) CLIENT SPECIFIED UP TO most ROWS
        INTO CORRESPONDING FIELDS OF TABLE <rows> PACKAGE SIZE at_once
        WHERE (cond) GROUP BY (keys).
      LOOP AT <rows> ASSIGNING <row>.
        total-line = line_of( row = <row> list = columns ).
        IF query-counted = abap_false.
          put( total-line ).
          CONTINUE.
        ENDIF.
        total-count = value_of( row = <row> field = `CNT` ).
        total-sum = value_of( row = <row> field = `AMOUNT` ).
        IF sum IS NOT INITIAL AND sums_here = abap_true.
          total-sum = value_of( row = <row> field = sum-name ).
          total-sum = total-sum * total-count.
        ENDIF.
        uncounted = uncounted - total-count.
        COLLECT total INTO totals.
      ENDLOOP.
*     The database has done a count before its first row comes, so
*     giving that up for lack of time would save nothing.
      CHECK lines( <rows> ) = at_once.
      IF lines( totals ) > most_totals
          OR ( query-counted = abap_false AND is_late( ) = abap_true ).
        is_cut_short = abap_true.
        EXIT.
      ENDIF.
    ENDSELECT.
  ENDMETHOD.

  METHOD some_rows.
    DATA: fields TYPE ty_texts, keys TYPE ty_texts.
    FIELD-SYMBOLS <rows> TYPE STANDARD TABLE.
    clauses( EXPORTING list = list counted = counted
             IMPORTING fields = fields keys = keys ).
    rows = new_rows( list ).
    ASSIGN rows->* TO <rows>.
    SELECT (fields) FROM (source) CLIENT SPECIFIED UP TO most ROWS
      INTO CORRESPONDING FIELDS OF TABLE <rows>
      WHERE (cond) GROUP BY (keys) ORDER BY (order).
  ENDMETHOD.

  METHOD clauses.
    DATA column TYPE ty_column.
    CLEAR: fields, keys.
    LOOP AT list INTO column.
      IF counted = abap_true AND column-is_cut = abap_true.
        column-sql = |MAX( { column-sql } ) AS { column-name }|.
      ELSEIF counted = abap_true.
        APPEND column-sql TO keys.
      ENDIF.
      APPEND column-sql TO fields.
    ENDLOOP.
    IF counted = abap_true.
      APPEND `COUNT( * ) AS cnt` TO fields.
    ENDIF.
  ENDMETHOD.

  METHOD new_rows.
*   An empty table with these columns, and CNT and AMOUNT.
    DATA parts TYPE cl_abap_structdescr=>component_table.
    DATA: part LIKE LINE OF parts, column TYPE ty_column.
    DATA row_type TYPE REF TO cl_abap_structdescr.
    DATA table_type TYPE REF TO cl_abap_tabledescr.
    LOOP AT list INTO column.
      part-name = column-name.
      part-type ?= cl_abap_typedescr=>describe_by_name(
        |{ column-owner }-{ column-name }| ).
      APPEND part TO parts.
    ENDLOOP.
    part-type = cl_abap_elemdescr=>get_p(
      p_length = 16 p_decimals = 0 ).
    part-name = 'CNT'.
    APPEND part TO parts.
    part-name = 'AMOUNT'.
    APPEND part TO parts.
    row_type = cl_abap_structdescr=>create( parts ).
    table_type = cl_abap_tabledescr=>create( row_type ).
    CREATE DATA rows TYPE HANDLE table_type.
  ENDMETHOD.

  METHOD flush.
    DATA total TYPE ty_total.
    LOOP AT totals INTO total WHERE count > 0.
      total-line = |{ total-line }{ cells },{ total-count }|.
      IF sum IS NOT INITIAL.
        total-line = |{ total-line },{ total-sum }|.
      ENDIF.
      put( total-line ).
    ENDLOOP.
    CLEAR totals.
  ENDMETHOD.

  METHOD heading.
    DATA column TYPE ty_column.
    LOOP AT list INTO column.
      line = |{ line },{ column-name }|.
    ENDLOOP.
    SHIFT line.
  ENDMETHOD.

  METHOD line_of.
    DATA: column TYPE ty_column, text TYPE string, entry TYPE ty_alias.
    LOOP AT list INTO column.
      text = value_of( row = row field = column-name ).
      IF column-rule = `user` AND p_hide = abap_true
          AND text IS NOT INITIAL.
        READ TABLE aliases INTO entry WITH TABLE KEY user = text.
        IF sy-subrc <> 0.
          entry-user = text.
          entry-alias = |USER{ lines( aliases ) + 1 }|.
          INSERT entry INTO TABLE aliases.
        ENDIF.
        text = entry-alias.
      ELSEIF column-rule IS NOT INITIAL AND column-rule <> `user`.
        text = start_of( text = text rule = column-rule ).
      ENDIF.
      line = |{ line },{ cell( text ) }|.
    ENDLOOP.
    SHIFT line.
  ENDMETHOD.

  METHOD start_of.
    DATA length TYPE i VALUE 8.
    IF rule <> `day`.
      length = rule.
    ENDIF.
    length = nmin( val1 = length val2 = strlen( text ) ).
    start = text(length).
    IF rule = `day` AND ( start CO `0.` OR start CA `.` OR length < 8 ).
      CLEAR start.
    ENDIF.
  ENDMETHOD.

  METHOD value_of.
    FIELD-SYMBOLS <value> TYPE any.
    ASSIGN COMPONENT field OF STRUCTURE row TO <value>.
    CHECK sy-subrc = 0.
    text = |{ <value> }|.
  ENDMETHOD.

  METHOD cell.
    text = |{ value }|.
    IF text CA |,"#\r\n|.
      text = translate( val = text from = |\r\n| to = `  ` ).
      text = replace( val = text sub = `"` with = `""` occ = 0 ).
      text = |"{ text }"|.
    ENDIF.
  ENDMETHOD.

  METHOD both.
    IF one IS INITIAL OR other IS INITIAL.
      cond = one && other.
    ELSE.
      cond = |( { one } ) AND ( { other } )|.
    ENDIF.
  ENDMETHOD.

  METHOD is_late.
    yes = boolc( lcl_system=>seconds( ) >= deadline ).
  ENDMETHOD.

  METHOD begin.
    lcl_file=>put( |#data,{ query-name }| ).
    lcl_file=>put( header ).
  ENDMETHOD.

  METHOD put.
    lcl_file=>put( line ).
    written = written + 1.
  ENDMETHOD.

  METHOD remark.
    DATA line TYPE string.
    line = |#part,{ query-name },{ kind },{ detail }|.
    APPEND line TO remarks.
  ENDMETHOD.
ENDCLASS.

* EDIDC and EDIDS: counts by day, out of which single rows and hours
* are taken. So each IDoc and each status record is in the file once.
CLASS lcl_idocs DEFINITION INHERITING FROM lcl_table FINAL.
  PROTECTED SECTION.
    METHODS read REDEFINITION.
  PRIVATE SECTION.
*   The newest so many in error come singly, and so many that wait.
    CONSTANTS most_listed TYPE i VALUE 5000.
*   The conditions that select the status records of those in error.
    CLASS-DATA errors TYPE ty_texts.
*   IDocs and their segments, by all columns but the day.
    DATA lengths TYPE ty_totals.
*   Those that came singly, by all columns and a range of hours.
    DATA: listed TYPE ty_totals, hours TYPE i VALUE 24.
    METHODS read_controls.
    METHODS read_statuses.
    METHODS read_lengths.
    METHODS list_open IMPORTING statuses TYPE string
      are_errors TYPE abap_bool.
    METHODS count_hours IMPORTING cond TYPE string.
    METHODS take IMPORTING line TYPE string wanted TYPE ty_amount
      number TYPE string DEFAULT `0` time TYPE string OPTIONAL
      segments TYPE string OPTIONAL.
ENDCLASS.

CLASS lcl_idocs IMPLEMENTATION.
  METHOD read.
    IF query-tab = `EDIDC`.
      read_controls( ).
    ELSE.
      read_statuses( ).
    ENDIF.
  ENDMETHOD.

  METHOD read_controls.
    DATA: first TYPE d, recent TYPE string, time TYPE string.
    DATA: took TYPE ty_amount, passes TYPE i, total TYPE ty_total.
    begin( |{ heading( columns ) },DOCNUM,CRETIM,COUNT,MAXSEGNUM| ).
    count( ).
    read_lengths( ).
*   A habit shows within five weeks.
    first = today - 35.
    recent = both( one = base other = |CREDAT >= '{ first }'| ).
    IF is_late( ) = abap_false.
*     Where a pass is slow, it counts several hours together.
      took = lcl_system=>seconds( ).
      some_rows( list = columns_of( `CRETIM:6` ) cond = recent
                 most = 1 counted = abap_true ).
      took = lcl_system=>seconds( ) - took.
      passes = patience( took ) DIV nmax( val1 = took val2 = 1 ).
      passes = nmax( val1 = passes val2 = 1 ).
      hours = ( 23 + passes ) DIV passes.
    ENDIF.
    list_open( are_errors = abap_true statuses =
@ERRORS@ ).
    list_open( are_errors = abap_false statuses =
@WAITING@ ).
    IF hours < 24.
      count_hours( recent ).
    ENDIF.
    IF hours > 1.
      remark( kind = `hours` detail = hours ).
    ENDIF.
    LOOP AT totals INTO total WHERE count > 0.
*     These have changed their status since they were counted.
      CLEAR time.
      IF hours < 24 AND total-line CP |*,{ today }|.
        time = begun.
      ENDIF.
      take( line = total-line wanted = total-count time = time ).
    ENDLOOP.
  ENDMETHOD.

  METHOD read_lengths.
*   MAXSEGNUM is text, so the database counts each value. Doing that
*   for each day too would fetch about a row for each IDoc.
    DATA: flow TYPE ty_columns, list TYPE ty_columns.
    DATA: rows TYPE REF TO data, total TYPE ty_total.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    list = columns_of( `MAXSEGNUM` ).
    CHECK list IS NOT INITIAL AND is_late( ) = abap_false.
    flow = columns.
    DELETE flow WHERE name = `CREDAT`.
    APPEND LINES OF flow TO list.
    rows = some_rows( list = list cond = base most = 0
                      counted = abap_true ).
    ASSIGN rows->* TO <rows>.
    LOOP AT <rows> ASSIGNING <row>.
      total-line = line_of( row = <row> list = flow ).
      total-count = value_of( row = <row> field = `CNT` ).
      total-sum = value_of( row = <row> field = `MAXSEGNUM` ).
      total-sum = total-sum * total-count.
      COLLECT total INTO lengths.
    ENDLOOP.
  ENDMETHOD.

  METHOD list_open.
    DATA: list TYPE ty_columns, rows TYPE REF TO data, hour TYPE i.
    DATA: one TYPE ty_total, time TYPE string, number TYPE string.
    DATA cond TYPE string.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    IF is_late( ) = abap_true.
      remark( `unlisted` ).
      RETURN.
    ENDIF.
    list = columns_of( `DOCNUM CRETIM` ).
    IF lengths IS NOT INITIAL.
      list = columns_of( `DOCNUM CRETIM MAXSEGNUM` ).
    ENDIF.
    APPEND LINES OF columns TO list.
    cond = replace( val = statuses sub = ` ` with = `', '` occ = 0 ).
    rows = some_rows( list = list most = most_listed
      cond = both( one = base other = |STATUS IN ('{ cond }')| )
      order = `CREDAT DESCENDING CRETIM DESCENDING` ).
    ASSIGN rows->* TO <rows>.
    one-count = 1.
    LOOP AT <rows> ASSIGNING <row>.
      one-line = line_of( row = <row> list = columns ).
      number = value_of( row = <row> field = `DOCNUM` ).
      time = value_of( row = <row> field = `CRETIM` ).
      take( line = one-line wanted = one-count number = number
        time = time
        segments = value_of( row = <row> field = `MAXSEGNUM` ) ).
      hour = time(2).
      one-line = |{ one-line },{ hour - hour MOD hours }|.
      COLLECT one INTO listed.
      CHECK are_errors = abap_true.
      cond = |MANDT = '{ value_of( row = <row> field = `MANDT` ) }'|
        && | AND DOCNUM = '{ number }' AND STATUS = |
        && |'{ value_of( row = <row> field = `STATUS` ) }'|.
      APPEND cond TO errors.
    ENDLOOP.
  ENDMETHOD.

  METHOD count_hours.
*   The IDocs of a range get the time of their last.
    DATA: list TYPE ty_columns, rows TYPE REF TO data, hour TYPE i.
    DATA: first TYPE n LENGTH 2, last TYPE n LENGTH 2.
    DATA: total TYPE ty_total, alone TYPE ty_total.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    list = columns_of( `CRETIM:6` ).
    APPEND LINES OF columns TO list.
    WHILE hour < 24.
      IF is_late( ) = abap_true.
        hours = 24.
        RETURN.
      ENDIF.
      first = hour.
      last = nmin( val1 = 23 val2 = hour + hours - 1 ).
      rows = some_rows( list = list most = 0 counted = abap_true
        cond = both( one = cond other =
          |CRETIM BETWEEN '{ first }0000' AND '{ last }5959'| ) ).
      ASSIGN rows->* TO <rows>.
      LOOP AT <rows> ASSIGNING <row>.
        total-line = line_of( row = <row> list = columns ).
        total-count = value_of( row = <row> field = `CNT` ).
        CLEAR alone.
        alone-line = |{ total-line },{ hour }|.
        READ TABLE listed INTO alone WITH TABLE KEY line = alone-line.
        total-count = total-count - alone-count.
        take( line = total-line wanted = total-count
              time = value_of( row = <row> field = `CRETIM` ) ).
      ENDLOOP.
      hour = hour + hours.
    ENDWHILE.
  ENDMETHOD.

  METHOD take.
*   Writes IDocs, as far as their day still has them. A count gets its
*   share of the segments that are left.
    DATA: idocs TYPE ty_amount, share TYPE ty_amount, flow TYPE string.
    FIELD-SYMBOLS: <day> TYPE ty_total, <flow> TYPE ty_total.
    READ TABLE totals ASSIGNING <day> WITH TABLE KEY line = line.
    CHECK sy-subrc = 0.
    idocs = nmin( val1 = wanted val2 = <day>-count ).
    CHECK idocs > 0.
    <day>-count = <day>-count - idocs.
    flow = substring_before( val = line sub = `,` occ = -1 ).
    READ TABLE lengths ASSIGNING <flow> WITH TABLE KEY line = flow.
    IF sy-subrc = 0 AND <flow>-count > 0.
      share = <flow>-sum * idocs / <flow>-count.
      IF segments IS NOT INITIAL.
        share = segments.
      ENDIF.
      share = nmin( val1 = share val2 = <flow>-sum ).
      <flow>-sum = <flow>-sum - share.
      <flow>-count = <flow>-count - idocs.
    ENDIF.
    put( |{ line },{ number },{ time },{ idocs },{ share }| ).
  ENDMETHOD.

  METHOD read_statuses.
*   The last message of each IDoc in error, and then the slow count.
    DATA: more TYPE ty_columns, list TYPE ty_columns, cond TYPE string.
    DATA: rows TYPE REF TO data, one TYPE ty_total, names TYPE string.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    names = `DOCNUM COUNTR LOGTIM STAMID STAMNO STATXT`.
    IF p_hide = abap_false.
      names = names && ` STAPA1 STAPA2 STAPA3 STAPA4`.
    ENDIF.
    more = columns_of( names ).
    list = columns.
    APPEND LINES OF more TO list.
    begin( |{ heading( list ) },COUNT| ).
    IF p_test = abap_true.
      APPEND base TO errors.
    ENDIF.
    one-count = -1.
    LOOP AT errors INTO cond.
      IF is_late( ) = abap_true.
        EXIT.
      ENDIF.
      rows = some_rows( list = list cond = cond most = 1
                        order = `COUNTR DESCENDING` ).
      ASSIGN rows->* TO <rows>.
      LOOP AT <rows> ASSIGNING <row>.
        put( |{ line_of( row = <row> list = list ) },1| ).
        one-line = line_of( row = <row> list = columns ).
        COLLECT one INTO totals.
      ENDLOOP.
    ENDLOOP.
    IF is_full_run = abap_false OR is_late( ) = abap_true.
      remark( `errors` ).
      RETURN.
    ENDIF.
    count( ).
    flush( `,0` && repeat( val = `,` occ = lines( more ) - 1 ) ).
  ENDMETHOD.
ENDCLASS.

* The tables that come from a function, or from the database's catalog.
CLASS lcl_service DEFINITION INHERITING FROM lcl_table FINAL.
  PROTECTED SECTION.
    METHODS prepare REDEFINITION.
    METHODS read REDEFINITION.
  PRIVATE SECTION.
    METHODS read_sizes RAISING cx_sql_exception.
    METHODS read_processes.
    METHODS read_logs.
    METHODS read_variants.
    METHODS read_modes.
    METHODS read_buffers.
    METHODS cells IMPORTING row TYPE any names TYPE string
      RETURNING VALUE(line) TYPE string.
    METHODS up_to IMPORTING limit TYPE i RETURNING VALUE(most) TYPE i.
ENDCLASS.

CLASS lcl_service IMPLEMENTATION.
  METHOD prepare.
    CASE query-name.
      WHEN `PROCESSES`.
        lcl_system=>need_transaction( 'SM50' ).
      WHEN `ST02`.
        lcl_system=>need_transaction( 'ST02' ).
      WHEN `TBTCJOBLOG`.
        lcl_system=>need_transaction( 'SM37' ).
        lcl_system=>need_logs( ).
      WHEN `VARIANTS`.
        lcl_system=>need_table( `VARI` ).
    ENDCASE.
    IF query-tab IS NOT INITIAL.
      super->prepare( ).
    ENDIF.
  ENDMETHOD.

  METHOD read.
    CASE query-name.
      WHEN `PROCESSES`.
        read_processes( ).
      WHEN `TBTCJOBLOG`.
        read_logs( ).
      WHEN `VARIANTS`.
        read_variants( ).
      WHEN `TPFID`.
        read_modes( ).
      WHEN `ST02`.
        read_buffers( ).
      WHEN OTHERS.
        read_sizes( ).
    ENDCASE.
  ENDMETHOD.

  METHOD read_sizes.
    DATA: list TYPE ty_sizes, size TYPE ty_size, names TYPE string.
    IF query-name <> `SIZES`.
      list = lcl_system=>hosts( ).
      begin( `HOST,ALLOCATION_LIMIT,INSTANCE_TOTAL_MEMORY_USED_SIZE` ).
      names = `NAME MAX_MEMORY MEMORY`.
    ELSEIF sy-dbsys = 'HDB'.
      list = lcl_system=>sizes( ).
      begin( `TABLE_NAME,RECORD_COUNT,BYTES,MEMORY_SIZE_IN_TOTAL,`
        && `ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL,PARTS` ).
      names = `NAME RECORDS BYTES MEMORY MAX_MEMORY PARTS`.
    ELSE.
      list = lcl_system=>sizes( ).
      begin( `TABLE_NAME,RECORD_COUNT,BYTES` ).
      names = `NAME RECORDS BYTES`.
    ENDIF.
    IF list IS INITIAL.
      lcx_stop=>now( state = `failed` note = `The catalog is empty` ).
    ENDIF.
    LOOP AT list INTO size.
      put( cells( row = size names = names ) ).
    ENDLOOP.
  ENDMETHOD.

  METHOD read_processes.
*   WP_TYP is translated, so the number of the type decides too.
    DATA: servers TYPE ty_servers, server TYPE msxxlist.
    DATA: processes TYPE ty_processes, process TYPE wpinfo.
    DATA: status TYPE string, number TYPE string.
    begin( `INSTANCE,WP_NO,WP_TYP,WP_STATUS,WP_PID,WP_REPORT` ).
    servers = lcl_system=>servers( ).
    LOOP AT servers INTO server.
      processes = lcl_system=>processes( server ).
      LOOP AT processes INTO process
          WHERE wp_itype = 4 OR wp_typ = 'BGD' OR wp_typ = 'BTC'.
        status = `Run`.
        IF process-wp_istatus = 2.
          status = `Wait`.
        ENDIF.
*       WP_NO has only two digits, but old releases have nothing else.
        number = value_of( row = process field = `WP_INDEX` ).
        IF number CO `0`.
          number = process-wp_no.
        ENDIF.
        put( |{ cell( server-name ) },{ number },BTC,{ status },|
          && cells( row = process names = `WP_PID WP_REPORT` ) ).
      ENDLOOP.
    ENDLOOP.
    IF written = 0.
      lcx_stop=>now( state = `failed`
                     note = `No background process was listed` ).
    ENDIF.
  ENDMETHOD.

  METHOD read_logs.
*   The error lines of the newest runs that were cancelled.
    DATA: rows TYPE REF TO data, job TYPE tbtco, most TYPE i.
    DATA: log TYPE ty_log, entry TYPE tbtc5, number TYPE i.
    DATA: tried TYPE abap_bool, has_read TYPE abap_bool.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    begin( `JOBNAME,JOBCOUNT,LINENUMBER,ENTERDATE,ENTERTIME,`
      && `MSGID,MSGNO,MSGTYPE,MSGV1` ).
    IF p_all = abap_false OR lcl_system=>is_job_admin( ) = abap_false.
      base = |{ base } AND AUTHCKMAN = '{ sy-mandt }'|.
      remark( kind = `client` detail = sy-mandt ).
    ENDIF.
    most = up_to( 2000 ).
    rows = some_rows( list = columns cond = base most = most
                      order = `ENDDATE DESCENDING ENDTIME DESCENDING` ).
    ASSIGN rows->* TO <rows>.
    is_cut_short = boolc( lines( <rows> ) = most ).
    LOOP AT <rows> ASSIGNING <row>.
      IF is_late( ) = abap_true.
        is_cut_short = abap_true.
        EXIT.
      ENDIF.
      MOVE-CORRESPONDING <row> TO job.
      log = lcl_system=>job_log( job ).
      tried = abap_true.
      IF log IS NOT INITIAL.
        has_read = abap_true.
      ENDIF.
      LOOP AT log INTO entry WHERE msgtype CA 'AEX'.
        number = sy-tabix.
*       A text may name a user.
        IF p_hide = abap_true.
          CLEAR entry-text.
        ENDIF.
        put( cells( row = job names = `JOBNAME JOBCOUNT` )
          && |,{ number },| && cells( row = entry
          names = `ENTERDATE ENTERTIME MSGID MSGNO MSGTYPE TEXT` ) ).
      ENDLOOP.
    ENDLOOP.
    IF tried = abap_true AND has_read = abap_false.
      lcx_stop=>now( state = `failed`
                     note = `No job log could be read` ).
    ENDIF.
  ENDMETHOD.

  METHOD read_variants.
*   The function sees only the variants of this client, and those of
*   the system. Of temporary ones, it takes those of released jobs.
    DATA: rows TYPE REF TO data, program TYPE string, name TYPE string.
    DATA: values TYPE ty_values, entry TYPE rsparams.
    DATA tried TYPE abap_bool.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    begin( `REPORT,VARIANT,SELNAME,KIND,SIGN,OPTION,LOW,HIGH` ).
    base = both( one = base other = |TBTCO~AUTHCKMAN = '{ sy-mandt }'|
      && ` OR TBTCP~VARIANT LIKE 'SAP&%'`
      && ` OR TBTCP~VARIANT LIKE 'CUS&%'` ).
    base = both( one = base other =
      `TBTCP~VARIANT NOT LIKE '&%' OR TBTCO~STATUS = 'S'` ).
    rows = some_rows( list = columns cond = base most = up_to( 0 )
                      counted = abap_true ).
    ASSIGN rows->* TO <rows>.
    LOOP AT <rows> ASSIGNING <row>.
      IF is_late( ) = abap_true.
        lcx_stop=>now( `late` ).
      ENDIF.
      program = value_of( row = <row> field = `PROGNAME` ).
      name = value_of( row = <row> field = `VARIANT` ).
      CHECK name IS NOT INITIAL.
      values = lcl_system=>variant( program = program name = name ).
      tried = abap_true.
      LOOP AT values INTO entry.
        put( |{ cell( program ) },{ cell( name ) },| && cells(
          row = entry names = `SELNAME KIND SIGN OPTION LOW HIGH` ) ).
      ENDLOOP.
    ENDLOOP.
    IF tried = abap_true AND written = 0.
      lcx_stop=>now( state = `failed` note = `RS_VARIANT_CONTENTS` ).
    ENDIF.
  ENDMETHOD.

  METHOD read_modes.
*   The processes of each instance, in the modes of the timetable.
    DATA: modes TYPE REF TO data, rows TYPE REF TO data.
    FIELD-SYMBOLS: <modes> TYPE STANDARD TABLE, <mode> TYPE any.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    FIELD-SYMBOLS <name> TYPE any.
    begin( `BANAME,APSERVER,INSTNAME,HOST,WPNOBTC,WPNOBTCA` ).
    modes = some_rows( list = columns cond = base most = up_to( 0 )
                       counted = abap_true ).
    ASSIGN modes->* TO <modes>.
    LOOP AT <modes> ASSIGNING <mode>.
      ASSIGN COMPONENT 1 OF STRUCTURE <mode> TO <name>.
      CHECK <name> IS NOT INITIAL.
      rows = lcl_system=>instances( <name> ).
      ASSIGN rows->* TO <rows>.
      LOOP AT <rows> ASSIGNING <row>.
        put( |{ cell( <name> ) },| && cells( row = <row>
          names = `APSERVER INSTNAME HOST WPNOBTC WPNOBTCA` ) ).
      ENDLOOP.
    ENDLOOP.
  ENDMETHOD.

  METHOD read_buffers.
*   The units of its sizes are not known, so those are left out.
    DATA: servers TYPE ty_servers, server TYPE msxxlist.
    DATA: rows TYPE REF TO data, name TYPE string.
    FIELD-SYMBOLS: <rows> TYPE STANDARD TABLE, <row> TYPE any.
    begin( `SERVER,BUFFER,HITRATIO,SWAPS` ).
    servers = lcl_system=>servers( ).
    LOOP AT servers INTO server.
      rows = lcl_system=>buffers( server ).
      ASSIGN rows->* TO <rows>.
      LOOP AT <rows> ASSIGNING <row>.
        name = value_of( row = <row> field = `NAME` ).
        IF name = `TABLP`.
          name = `Single record`.
        ELSEIF name = `TABL` AND sy-saprl < '740'.
          name = `Generic Key`.
        ELSEIF name = `TABL`.
          name = `Tables`.
        ENDIF.
        put( |{ cell( server-name ) },{ cell( name ) },|
          && cells( row = <row> names = `HITRATIO SWAP` ) ).
      ENDLOOP.
    ENDLOOP.
  ENDMETHOD.

  METHOD cells.
    DATA: fields TYPE ty_texts, field TYPE string.
    SPLIT names AT ` ` INTO TABLE fields.
    LOOP AT fields INTO field.
      field = value_of( row = row field = field ).
      line = |{ line },{ cell( field ) }|.
    ENDLOOP.
    SHIFT line.
  ENDMETHOD.

  METHOD up_to.
    most = limit.
    IF p_test = abap_true.
      most = 3.
    ENDIF.
  ENDMETHOD.
ENDCLASS.

CLASS lcl_extract DEFINITION FINAL.
  PUBLIC SECTION.
    METHODS run.
  PRIVATE SECTION.
*   The first day of the job runs, and of the logs.
    DATA: since TYPE d, recent TYPE d.
*   TAB is the table, and NAME another name for it in the file. In
*   COLUMNS, X:day is the day of a timestamp, X:5 the first five
*   characters, and X:user a user's name. If it is COUNTED, only the
*   counts by these columns travel, and the sum of SUMMED. ONLY is a
*   condition, and TWIN a second table whose rows count too. JOINED
*   is joined by the fields of LINK. A daily run skips the WEEKLY.
    METHODS add IMPORTING tab TYPE string OPTIONAL
      name TYPE string OPTIONAL columns TYPE string OPTIONAL
      counted TYPE abap_bool OPTIONAL summed TYPE string OPTIONAL
      only TYPE string OPTIONAL twin TYPE string OPTIONAL
      joined TYPE string OPTIONAL link TYPE string OPTIONAL
      weekly TYPE abap_bool OPTIONAL.
    METHODS read_all.
    METHODS read_jobs.
    METHODS read_setup.
    METHODS describe_system.
ENDCLASS.

CLASS lcl_extract IMPLEMENTATION.
  METHOD read_all.
*   What the morning check needs comes first, in case time runs out.
    IF p_jobs = abap_true.
      read_jobs( ).
    ENDIF.
    IF p_idocs = abap_true.
      add( tab = `EDIDC` counted = abap_true
        columns = `MANDT STATUS DIRECT MESTYP SNDPRN RCVPRN CREDAT` ).
      add( tab = `STACUST` columns = `MANDT STATUS ARCHFL` ).
    ENDIF.
    IF p_other = abap_true.
@DAILY@
    ENDIF.
    IF p_spool = abap_true.
      add( tab = `TSP01` counted = abap_true
        columns = `RQCLIENT RQOWNER:user RQCRETIME:day RQDELTIME:day` ).
      add( tab = `TST01` counted = abap_true
        columns = `DSTOTYP DNAME:5` summed = `DSIZE` ).
    ENDIF.
    IF p_spool = abap_true OR p_setup = abap_true.
      add( tab = `NRIV`
        columns = `CLIENT OBJECT SUBOBJECT NRRANGENR TOYEAR `
          && `FROMNUMBER TONUMBER NRLEVEL EXTERNIND` ).
    ENDIF.
    IF p_setup = abap_true.
      read_setup( ).
    ENDIF.
    IF p_sizes = abap_true.
      add( name = `SIZES` ).
      add( name = `M_HOST_RESOURCE_UTILIZATION` ).
    ENDIF.
    IF p_idocs = abap_true.
      add( tab = `EDIDS` counted = abap_true
        columns = `MANDT STATUS LOGDAT` ).
      add( tab = `EDID4` counted = abap_true weekly = abap_true
        columns = `MANDT SEGNAM` summed = `DTINT2` ).
    ENDIF.
    IF p_other = abap_true.
@WEEKLY@
    ENDIF.
    IF p_buffer = abap_true.
      add( name = `ST02` ).
      add( tab = `DD09L` weekly = abap_true only = `AS4LOCAL = 'A'`
        columns = `TABNAME BUFALLOW PUFFERUNG SCHFELDANZ TABART` ).
      add( tab = `DD02L` weekly = abap_true
        only = `TABCLASS IN ('TRANSP', 'POOL', 'CLUSTER')`
        columns = `TABNAME AS4LOCAL TABCLASS CLIDEP` ).
    ENDIF.
  ENDMETHOD.

  METHOD read_jobs.
    DATA runs TYPE string.
    IF since IS NOT INITIAL.
      runs = |TBTCO~STATUS NOT IN ('F', 'A')|
        && | OR TBTCO~ENDDATE >= '{ since }' OR|
        && | ( TBTCO~STATUS = 'A' AND TBTCO~ENDDATE >= '{ recent }' )|.
    ENDIF.
    add( name = `PROCESSES` ).
    add( tab = `TBTCO` only = runs
      columns = `JOBNAME JOBCOUNT STATUS SDLSTRTDT SDLSTRTTM STRTDATE `
        && `STRTTIME ENDDATE ENDTIME SDLUNAME:user AUTHCKNAM:user `
        && `AUTHCKMAN PERIODIC PRDMINS PRDHOURS PRDDAYS PRDWEEKS `
        && `PRDMONTHS CALENDARID EMERGMODE EVENTID EVENTPARM JOBCLASS `
        && `EXECSERVER REAXSERVER WPNUMBER WPPROCID JOBLOG TGTSRVGRP `
        && `PRDBEHAV EOMCORRECT CALCORRECT LASTSTRTDT LASTSTRTTM` ).
    add( tab = `TBTCS`
      columns = `JOBNAME JOBCOUNT SDLSTRTDT SDLSTRTTM` ).
    add( tab = `BTCEVTJOB` columns = `EVENTID JOBNAME JOBCOUNT` ).
    IF since IS NOT INITIAL.
      add( tab = `TBTCO` name = `RUNS` counted = abap_true
        columns = `JOBNAME STATUS` only = `STATUS IN ('F', 'A')` ).
    ENDIF.
    add( tab = `TBTCP` only = runs
      joined = `TBTCO` link = `JOBNAME JOBCOUNT`
      columns = `JOBNAME JOBCOUNT STEPCOUNT PROGNAME VARIANT `
        && `AUTHCKNAM:user LISTIDENT STATUS` ).
    add( tab = `TBTCO` name = `TBTCJOBLOG`
      only = |STATUS = 'A' AND ENDDATE >= '{ recent }'|
      columns = `JOBNAME JOBCOUNT AUTHCKMAN ENDDATE ENDTIME` ).
    add( tab = `RSPCLOGCHAIN` only = |DATUM >= '{ recent }'|
      columns = `CHAIN_ID LOG_ID DATUM ZEIT ANALYZED_STATUS` ).
    add( tab = `RSPCPROCESSLOG` joined = `RSPCLOGCHAIN` link = `LOG_ID`
      only = |RSPCLOGCHAIN~DATUM >= '{ recent }'|
      columns = `LOG_ID TYPE VARIANTE JOB_COUNT BATCHDATE BATCHTIME `
        && `STATE STARTTIMESTAMP ENDTIMESTAMP` ).
    add( tab = `TFACS` only = |JAHR >= '{ recent(4) - 1 }'|
      columns = `IDENT JAHR MON01 MON02 MON03 MON04 MON05 MON06 `
        && `MON07 MON08 MON09 MON10 MON11 MON12` ).
    add( tab = `BTCOMSET`
      columns = `SETNAME STARTDATE STARTTIME ENDDATE ENDTIME MODENAME `
        && `SETTYPE` ).
    add( tab = `BTCOMSET` name = `TPFID` columns = `MODENAME` ).
    add( tab = `TSRVLST` joined = `TSRVGRP` link = `GUID`
      columns = `GUID GRPNAME APPSRVNAME` ).
  ENDMETHOD.

  METHOD read_setup.
    add( tab = `TNRO`
      columns = `OBJECT BUFFER NOIVBUFFER PERCENTAGE NONRSWAP `
        && `YEARIND` ).
    add( tab = `ADMI_RUN`
      columns = `DOCUMENT OBJECT CREAT_DATE CREAT_TIME CLIENT STATUS `
        && `INTERRUPTD NOTGUILTY` ).
    add( tab = `ADMI_FILES`
      columns = `DOCUMENT ARCHIV_KEY CREAT_DATE OBJ_COUNT FILE_SIZE `
        && `STATUS_FIL STATUS_OPT` ).
*   Only of the known clean-up programs, since other variants can hold
*   business values and passwords. Even these can name users.
    CHECK p_hide = abap_false.
    add( tab = `TBTCP` name = `VARIANTS` columns = `PROGNAME VARIANT`
      joined = `TBTCO` link = `JOBNAME JOBCOUNT`
      only = `TBTCP~PROGNAME IN (` &&
@PROGRAMS@ && `)` ).
  ENDMETHOD.

  METHOD add.
    DATA: part TYPE REF TO lcl_table, query TYPE lcl_table=>ty_query.
    query-tab = tab.
    query-name = name.
    IF name IS INITIAL.
      query-name = tab.
    ENDIF.
    query-columns = columns.
    query-counted = counted.
    query-summed = summed.
    query-only = only.
    query-twin = twin.
    query-joined = joined.
    query-link = link.
    query-weekly = weekly.
    IF tab = `EDIDC` OR tab = `EDIDS`.
      CREATE OBJECT part TYPE lcl_idocs.
    ELSEIF name IS NOT INITIAL AND counted = abap_false.
      CREATE OBJECT part TYPE lcl_service.
    ELSE.
      CREATE OBJECT part.
    ENDIF.
    part->query = query.
    part->add( ).
  ENDMETHOD.

  METHOD run.
    DATA: monday TYPE d VALUE '20010101', weekday TYPE i.
    DATA: line TYPE string, error TYPE REF TO cx_root.
    IF p_wday < 1 OR p_wday > 7 OR p_table < 1 OR p_total < 1.
      MESSAGE 'Give a weekday from 1 to 7, and budgets above 0'
        TYPE 'E'.
    ENDIF.
    lcl_file=>open( ).
    GET TIME.
    lcl_table=>today = sy-datum.
    lcl_table=>begun = sy-uzeit.
    lcl_table=>run_end = lcl_system=>seconds( ) + p_total * 60.
    weekday = ( sy-datum - monday ) MOD 7 + 1.
    lcl_table=>is_full_run = boolc( p_daily = abap_false
      OR p_test = abap_true OR weekday = p_wday ).
    recent = sy-datum - 14.
    since = p_since.
*   Three days, so that a weekend without extracts leaves no gap.
    IF lcl_table=>is_full_run = abap_false OR p_test = abap_true.
      since = sy-datum - 3.
    ENDIF.
    describe_system( ).
    IF p_view = abap_true AND p_sizes = abap_true.
      TRY.
          lcl_table=>statistics = lcl_system=>sizes( ).
        CATCH cx_root INTO error.
          lcl_file=>announce(
            |#no statistics,{ error->get_text( ) }| ).
      ENDTRY.
    ENDIF.
    read_all( ).
    lcl_file=>close( ).
    LOOP AT lcl_file=>manifest INTO line.
      WRITE / line.
    ENDLOOP.
  ENDMETHOD.

  METHOD describe_system.
    DATA: zone TYPE ttzcu-tzonesys, day TYPE d.
    DATA: noon TYPE t VALUE '120000', utc TYPE timestamp.
    DATA: clock TYPE string, before TYPE string.
    IF p_test = abap_true OR p_view = abap_true.
      lcl_file=>announce( |#release,{ sy-saprl },{ sy-dbsys }| ).
      RETURN.
    ENDIF.
    SELECT SINGLE tzonesys FROM ttzcu INTO zone.
    lcl_file=>announce( `#basiscope-extract,2` ).
    lcl_file=>announce(
      |#system,{ sy-sysid },{ sy-mandt },{ sy-saprl },{ zone }| ).
    lcl_file=>announce( |#time,{ sy-datum },{ sy-uzeit }| ).
    lcl_file=>announce( |#selection,{ p_all },{ p_hide },{ since }| ).
    lcl_file=>announce( |#logs,{ recent }| ).
*   What UTC is at noon, whenever that has changed within a year.
    day = sy-datum - 366.
    WHILE day <= sy-datum AND zone IS NOT INITIAL.
      CONVERT DATE day TIME noon INTO TIME STAMP utc TIME ZONE zone.
      clock = utc.
      IF sy-subrc = 0 AND strlen( clock ) >= 14.
        IF clock+8(6) <> before.
          lcl_file=>announce( |#noon,{ day },{ clock(14) }| ).
        ENDIF.
        before = clock+8(6).
      ENDIF.
      day = day + 1.
    ENDWHILE.
  ENDMETHOD.
ENDCLASS.

DATA extract TYPE REF TO lcl_extract.

INITIALIZATION.
  t_test = 'Self-test: try everything on a few rows'.
  t_view = 'Preview: only list what would be read'.
  t_jobs = 'Jobs, their errors, calendars and work processes'.
  t_spool = 'Spool (counts)'.
  t_idocs = 'IDocs (counts, and those in error or waiting)'.
  t_other = 'PI messages and other technical tables (counts)'.
  t_sizes = 'Table sizes (native SQL on the catalog)'.
  t_setup = 'Clean-up variants, archiving runs, number ranges'.
  t_buffer = 'Buffers, and buffering settings of all tables'.
  t_all = 'All clients, and not only this one'.
  t_hide = 'Replace user names'.
  t_daily = 'Daily run: new job runs, and slow counts weekly'.
  t_wday = 'Weekday of the slow counts (1 is Monday)'.
  t_table = 'Minutes for one table'.
  t_total = 'Minutes for the whole run'.
  t_since = 'Only job runs that ended on or after'.
  t_folder = 'In the background: folder on the server'.

START-OF-SELECTION.
  CREATE OBJECT extract.
  extract->run( ).
